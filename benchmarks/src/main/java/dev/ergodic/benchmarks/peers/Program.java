package dev.ergodic.benchmarks.peers;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.concurrent.TimeUnit;

/** A running program whose time is measured. Its output is dropped unless it fails. */
public final class Program {
    private static final String LARGE_BLOCK = String.valueOf(256 << 20);

    private final List<String> command;
    private final Path log;
    private final Process process;
    private final long started;

    private Program(Path folder, List<String> command) throws IOException {
        this.command = command;
        log = Files.createTempFile("ergodic-benchmark", ".log");
        log.toFile().deleteOnExit();
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        Map<String, String> environment = builder.environment();
        // An active conda environment would have Stan compiled with -O2 for a processor of 2004.
        environment.remove("CXXFLAGS");
        environment.remove("CPPFLAGS");
        // Without these, glibc hands Stan's vectors back to the kernel after every gradient.
        environment.put("MALLOC_TRIM_THRESHOLD_", LARGE_BLOCK);
        environment.put("MALLOC_MMAP_THRESHOLD_", LARGE_BLOCK);
        started = System.nanoTime();
        process = builder.start();
    }

    static Program start(Path folder, Object... command) throws IOException {
        return start(folder, Arrays.asList(command));
    }

    /** Launches a command in a folder. */
    public static Program start(Path folder, List<?> command) throws IOException {
        return new Program(folder, command.stream().map(String::valueOf).toList());
    }

    /** Launches a class of ours in a new JVM. */
    static Program java(List<String> options, Class<?> main, Object... arguments) throws IOException {
        List<Object> command = new ArrayList<>(List.of(Path.of(System.getProperty("java.home"), "bin", "java")));
        command.addAll(options);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
        command.addAll(List.of(arguments));
        return start(Path.of("."), command);
    }

    /** Waits for the end, and returns the numbers on the last line of the output. */
    double[] figures() throws IOException {
        await();
        List<String> lines = Files.readAllLines(log);
        return Arrays.stream(lines.getLast().split(" ", -1))
                .mapToDouble(Double::parseDouble)
                .toArray();
    }

    /** Waits for the end, and returns the seconds since the start. */
    public double await() throws IOException {
        return await(Double.POSITIVE_INFINITY).orElseThrow();
    }

    /** As {@link #await()}, but ends the program and returns nothing if it takes longer than the limit. */
    OptionalDouble await(double limitSeconds) throws IOException {
        try {
            if (!process.waitFor((long) (1000 * limitSeconds), TimeUnit.MILLISECONDS)) {
                process.destroyForcibly().waitFor();
                return OptionalDouble.empty();
            }
        } catch (InterruptedException _) {
            process.destroyForcibly();
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted while waiting for " + command.getFirst());
        }
        double seconds = (System.nanoTime() - started) / 1e9;
        if (process.exitValue() != 0) {
            throw new IOException(String.join(" ", command) + " failed:\n" + Files.readString(log));
        }
        return OptionalDouble.of(seconds);
    }
}
