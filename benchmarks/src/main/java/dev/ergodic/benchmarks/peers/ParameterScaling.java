package dev.ergodic.benchmarks.peers;

import static dev.ergodic.benchmarks.peers.TableFigures.text;
import static dev.ergodic.model.Distributions.halfNormal;
import static dev.ergodic.model.Distributions.normal;

import dev.ergodic.core.Chains;
import dev.ergodic.core.Sampling;
import dev.ergodic.model.Model;
import dev.ergodic.model.Real;
import dev.ergodic.model.Vec;
import dev.ergodic.samplers.hamiltonian.Nuts;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.stream.DoubleStream;

/** A fit with one effect for each of very many groups, in a heap of 1 GB. */
public final class ParameterScaling {
    private static final int DRAWS = 100;
    private static final int MILLIS_BETWEEN_LOOKS = 20;

    private ParameterScaling() {}

    /** Fits the model in a JVM of its own, which fails if the heap is too small. */
    public static String markdown(int parameters) throws IOException {
        double[] figures = Program.java(List.of("-Xmx1g"), ParameterScaling.class, parameters)
                .figures();
        return String.join(
                "\n",
                "| parameters | seconds | warm-up iterations | gradients | smallest ESS | time outside the steps |",
                "|---|---|---|---|---|---|",
                "| %s | %s | %s | %s | %s | %s%% |"
                        .formatted(
                                text(parameters),
                                text(figures[0]),
                                text(figures[1]),
                                text(figures[2]),
                                text(figures[3]),
                                text(100 * figures[4])));
    }

    /**
     * Takes the number of parameters, and prints the figures. The last is the share of stack samples that find the library
     * outside a step of the sampler, which bounds the share of learning the metric from above.
     */
    public static void main(String[] arguments) throws InterruptedException {
        Model model = model(Integer.parseInt(arguments[0]) - 2);
        long start = System.nanoTime();
        CompletableFuture<Chains> run = CompletableFuture.supplyAsync(() -> Sampling.of(model)
                .using(Nuts.defaults())
                .draws(DRAWS)
                .keep("mu", "tau")
                .seed(1)
                .run());
        double working = 0;
        double stepping = 0;
        while (!run.isDone()) {
            Thread.sleep(MILLIS_BETWEEN_LOOKS);
            for (StackTraceElement[] stack : Thread.getAllStackTraces().values()) {
                if (isInLibrary(stack)) {
                    working++;
                    stepping += Arrays.stream(stack)
                                    .anyMatch(call -> call.getMethodName().equals("step"))
                            ? 1
                            : 0;
                }
            }
        }
        Chains fit = run.join();
        double seconds = (System.nanoTime() - start) / 1e9;
        double ess = Math.min(
                fit.summary().get("mu").essBulk(), fit.summary().get("tau").essBulk());
        System.out.println(seconds + " " + fit.warmupIterations() + " " + fit.gradientEvaluations() + " " + ess + " "
                + (1 - stepping / working));
    }

    /** A thread that waits for others is not working. */
    private static boolean isInLibrary(StackTraceElement[] stack) {
        return Arrays.stream(stack).anyMatch(call -> call.getClassName().startsWith("dev.ergodic.core."))
                && !stack[0].getMethodName().equals("park");
    }

    private static Model model(int groups) {
        SplittableRandom random = new SplittableRandom(1);
        double[] y = DoubleStream.generate(() -> random.nextGaussian(1, Math.hypot(2, 1)))
                .limit(groups)
                .toArray();
        return Model.of(m -> {
            Real mu = m.param("mu", normal(0, 5));
            Real tau = m.param("tau", halfNormal(5));
            Vec effects = m.params("effects", groups, normal(mu, tau));
            m.observe("y", normal(effects, 1), y);
        });
    }
}
