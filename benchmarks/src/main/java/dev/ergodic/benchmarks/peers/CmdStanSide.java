package dev.ergodic.benchmarks.peers;

import dev.ergodic.core.Chains;
import dev.ergodic.io.StanCsv;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/** CmdStan's side of the comparison on one contest. */
final class CmdStanSide {
    /** Beyond this, the 500 draws of Stan's last warm-up window are too few for a covariance matrix. */
    private static final int LARGEST_DENSE_DIMENSION = 100;

    private static final String ALL_CHAINS = "num_chains=" + Contest.CHAINS + " num_samples=" + Contest.DRAWS;

    /**
     * CmdStan's fits with its better metric.
     *
     * @param coldSeconds the median time from launching the compiled program to the end of {@code stansummary}
     * @param compileSeconds the time to compile the program, or NaN if that was not measured
     */
    record Outcome(Metric metric, FitScores scores, double coldSeconds, double compileSeconds) {}

    private record Fit(Metric metric, FitScore score, double coldSeconds) {}

    private final Contest contest;
    private final PeerFolder peers;
    private final Path home;
    private final Path folder;
    private final Path executable;

    CmdStanSide(Contest contest, PeerFolder peers) throws IOException {
        this.contest = contest;
        this.peers = peers;
        home = peers.installed("cmdstan-tuned");
        folder = peers.runFolder("cmdstan", contest);
        String name = contest.posterior().name();
        executable = peers.program(name + ".stan").resolveSibling(name);
    }

    Outcome run(int seeds, boolean timeCompilation) throws IOException {
        double compileSeconds = compile(timeCompilation);
        List<Fit> fits = new ArrayList<>(List.of(betterMetricOnFirstSeed()));
        Metric metric = fits.getFirst().metric();
        for (int seed = 2; seed <= seeds; seed++) {
            fits.add(fit(metric, seed, Double.POSITIVE_INFINITY).orElseThrow());
        }
        long warmupGradients = warmupGradients(metric);
        FitScores scores = new FitScores(fits.stream()
                .map(fit -> fit.score().withMoreGradients(warmupGradients))
                .toList());
        return new Outcome(
                metric, scores, TableFigures.median(fits.stream().mapToDouble(Fit::coldSeconds)), compileSeconds);
    }

    /** The draws of an untimed fit, on a seed that no timed one has. */
    Chains referenceDraws() throws IOException {
        compile(false);
        sample(ALL_CHAINS, Metric.DIAGONAL, 0, 1, "chain.csv").await();
        return StanCsv.read(PeerDraws.files(folder));
    }

    private double compile(boolean timed) throws IOException {
        if (timed) {
            for (String suffix : List.of("", ".o", ".hpp")) {
                Files.deleteIfExists(Path.of(executable + suffix));
            }
        }
        double seconds =
                Program.start(home, peers.installed("bin/make"), executable).await();
        return timed ? seconds : Double.NaN;
    }

    private Fit betterMetricOnFirstSeed() throws IOException {
        // Every posterior here has about as many reference variables as dimensions.
        if (contest.reference().size() > LARGEST_DENSE_DIMENSION) {
            return fit(Metric.DIAGONAL, 1, Double.POSITIVE_INFINITY).orElseThrow();
        }
        Fit dense = fit(Metric.DENSE, 1, Double.POSITIVE_INFINITY).orElseThrow();
        double toBeat = dense.score().essPerSecond();
        // After this long no ESS can win. The extra second is for starting up and reading the data.
        double hopeless = Contest.LARGEST_ESS / toBeat + 1;
        return fit(Metric.DIAGONAL, 1, hopeless)
                .filter(diagonal -> diagonal.score().essPerSecond() > toBeat)
                .orElse(dense);
    }

    /** Built without threads, CmdStan runs its chains one after another. */
    private Optional<Fit> fit(Metric metric, int seed, double limitSeconds) throws IOException {
        OptionalDouble seconds =
                sample(ALL_CHAINS, metric, seed, 1, "chain.csv").await(limitSeconds);
        if (seconds.isEmpty()) {
            return Optional.empty();
        }
        List<Object> summarise = new ArrayList<>(List.of(home.resolve("bin/stansummary")));
        summarise.addAll(PeerDraws.files(folder));
        double coldSeconds =
                seconds.getAsDouble() + Program.start(folder, summarise).await();
        return Optional.of(new Fit(metric, PeerDraws.score(contest, folder), coldSeconds));
    }

    /** Writing warm-up draws would slow a timed fit, so the first seed's warm-up is run again to count its steps. */
    private long warmupGradients(Metric metric) throws IOException {
        List<Program> chains = new ArrayList<>();
        for (int chain = 1; chain <= Contest.CHAINS; chain++) {
            chains.add(sample("num_samples=0 save_warmup=1", metric, 1, chain, "warmup_" + chain + ".csv"));
        }
        long steps = 0;
        for (int chain = 1; chain <= Contest.CHAINS; chain++) {
            chains.get(chain - 1).await();
            steps += PeerDraws.warmupSteps(folder.resolve("warmup_" + chain + ".csv"));
        }
        return steps;
    }

    private Program sample(String sampling, Metric metric, int seed, int firstChain, String output) throws IOException {
        String arguments = String.format(
                Locale.ROOT,
                "id=%d sample %s algorithm=hmc metric=%s data file=data.json random seed=%d output file=%s refresh=0",
                firstChain,
                sampling,
                metric == Metric.DENSE ? "dense_e" : "diag_e",
                seed,
                output);
        return Program.start(
                folder,
                Stream.concat(Stream.of(executable), Arrays.stream(arguments.split(" ", -1)))
                        .toList());
    }
}
