package dev.ergodic.examples;

import picocli.CommandLine.Command;

@Command(name = "quickstart", description = "Fits the eight schools model, and prints its summary and verdict.")
final class QuickStartCommand implements Runnable {
    @Override
    public void run() {
        QuickStart.main(new String[0]);
    }
}
