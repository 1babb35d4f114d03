package dev.ergodic.core;

import java.io.Console;
import java.io.PrintStream;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Draws {@link Progress}: in place on a terminal, and otherwise as a plain line now and then. */
final class ProgressBar implements Consumer<Progress> {
    private static final int WIDTH = 24;
    private static final long REDRAW_NANOS = 100_000_000L;
    private static final long LINE_NANOS = 10_000_000_000L;

    private final PrintStream out;
    private final boolean terminal;
    private final LongSupplier clock;
    /** Null between runs. A resumed run starts part of the way along, so its rate is measured from here. */
    private @Nullable Progress first;

    private long firstNanos;
    private long shownNanos;
    private int shownLength;

    ProgressBar(PrintStream out, boolean terminal, LongSupplier clock) {
        this.out = out;
        this.terminal = terminal;
        this.clock = clock;
    }

    @Override
    public synchronized void accept(Progress progress) {
        long now = clock.getAsLong();
        if (first == null) {
            first = progress;
            firstNanos = now;
            shownNanos = now;
            shownLength = 0;
        }
        double secondsLeft =
                1e-9 * (now - firstNanos) * (1 - progress.fraction()) / (progress.fraction() - first.fraction());
        if (progress.last()
                ? terminal || shownLength > 0
                : now - shownNanos >= (terminal ? REDRAW_NANOS : LINE_NANOS)) {
            show(progress, secondsLeft);
            shownNanos = now;
        }
        if (progress.last()) {
            first = null;
        }
    }

    private void show(Progress progress, double secondsLeft) {
        double fraction = Math.clamp(progress.fraction(), 0, 1);
        StringBuilder line = new StringBuilder(progress.phase()).append(' ');
        if (terminal) {
            int filled = (int) (fraction * WIDTH);
            line.append('[')
                    .append("#".repeat(filled))
                    .append("-".repeat(WIDTH - filled))
                    .append("] ");
        }
        line.append((int) (100 * fraction)).append("%, ").append(progress.divergences());
        line.append(progress.divergences() == 1 ? " divergence" : " divergences");
        if (!progress.last() && secondsLeft >= 0 && Double.isFinite(secondsLeft)) {
            long seconds = Math.round(secondsLeft);
            line.append(
                    String.format(Locale.ROOT, ", %d:%02d:%02d left", seconds / 3600, seconds / 60 % 60, seconds % 60));
        }
        out.print(terminal ? "\r" + line + " ".repeat(Math.max(0, shownLength - line.length())) : line);
        if (!terminal || progress.last()) {
            out.println();
        }
        out.flush();
        shownLength = line.length();
    }

    @SuppressWarnings("SystemConsoleNull") // Since Java 25 it is null again where there is no terminal.
    static boolean hasTerminal() {
        Console console = System.console();
        return console != null && console.isTerminal();
    }
}
