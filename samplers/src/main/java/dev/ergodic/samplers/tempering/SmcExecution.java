package dev.ergodic.samplers.tempering;

import dev.ergodic.core.Archive;
import dev.ergodic.core.Context;
import dev.ergodic.core.Errand;
import dev.ergodic.core.Errands;
import dev.ergodic.core.Execution;
import dev.ergodic.core.LogDensity;
import dev.ergodic.core.Problem;
import dev.ergodic.core.Progress;
import dev.ergodic.core.RunObserver;
import dev.ergodic.core.RunRecord;
import dev.ergodic.core.Target;
import dev.ergodic.core.TemperingPath;
import dev.ergodic.core.Vectors;
import dev.ergodic.core.Watch;
import dev.ergodic.core.WeightedDraws;
import dev.ergodic.core.chain.Kernel;
import dev.ergodic.core.chain.MarkovSampler;
import dev.ergodic.core.chain.Tuning;
import dev.ergodic.core.internal.Packing;
import dev.ergodic.core.internal.Require;
import dev.ergodic.core.internal.Resampling;
import dev.ergodic.core.internal.Tally;
import dev.ergodic.diagnostics.Ess;
import dev.ergodic.diagnostics.LogWeights;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** Runs SMC. A stage is planned in one piece, and then its movers fill one cloud from the other. */
final class SmcExecution<D extends LogDensity> implements Execution<WeightedDraws> {
    private static final int DEFAULT_PARTICLES = 8000;
    /** Fixed, since each has a kernel with state of its own, and the draws must not depend on the threads. */
    private static final int MOVERS = 16;

    private static final int MOST_STAGES = 10_000;
    private static final int FEWEST_CHAINS = 2;
    private static final long PLANNING_STREAM = Long.MAX_VALUE;
    /** Beyond this error in log Z, the error itself is too small. */
    private static final double LARGEST_ERROR = 0.5;

    private final Smc<D> settings;
    private final Target<?> target;
    private final Context context;
    private final MarkovSampler<? super D> kernel;
    private final WatchedPath<D> planner;
    private final List<Mover<D>> movers = new ArrayList<>();
    private final StageEvidence evidence;
    private final Errands errands;

    /** The last whole cloud, and the one that the stage under way is filling. */
    private Cloud whole;

    private Cloud filling;
    private int[] ancestors = {};
    private Tuning tuning;
    private int stage;
    private int steps;
    /** If positive, each move of this stage is one step of so many proposals from the reference. */
    private int redraws;

    private boolean moving = true;
    private long earlierDivergences;
    /** When the piece of work under way is to end, by {@link System#nanoTime()}. */
    private long deadline;

    SmcExecution(Smc<D> settings, Target<? extends TemperingPath<? extends D>> target, Context context) {
        this.settings = settings;
        this.target = target;
        this.context = context;
        int particles = Require.atLeast("draws", context.draws().orElse(DEFAULT_PARTICLES), FEWEST_CHAINS);
        List<WatchedPath<D>> paths = WatchedPath.forTasks(MOVERS, target, context);
        planner = paths.getFirst();
        kernel = settings.kernels.apply(planner.at(1));
        tuning = kernel.warmup().initialTuning(target.dimension());
        steps = settings.steps.orElse(Mobility.firstGuess(kernel.warmup(), target.dimension()));
        whole = new Cloud(particles, target.dimension());
        filling = new Cloud(particles, target.dimension());
        evidence = new StageEvidence(particles);
        errands = context.errands(index -> new Share(movers.get(index)));
        for (int index = 0; index < MOVERS; index++) {
            movers.add(new Mover<>(index, MOVERS, kernel, paths.get(index), tuning));
            movers.get(index).begin(filling, tuning, redraws);
        }
    }

    @Override
    public boolean finished() {
        return whole.beta == 1;
    }

    @Override
    public void advance() {
        if (!moving) {
            planStage();
        }
        deadline = System.nanoTime() + context.pace().toNanos();
        errands.run(MOVERS);
        if (movers.stream().allMatch(mover -> mover.done(filling))) {
            Cloud spare = whole;
            whole = filling;
            filling = spare;
            moving = false;
            show(context.observer());
        }
    }

    private void show(RunObserver observer) {
        observer.populated(whole.positions, whole.logWeights);
        for (int particle = 0; particle < whole.size() && finished(); particle++) {
            observer.drew(whole.positions[particle], whole.logWeights[particle]);
        }
        observer.iterated(false);
    }

    @Override
    public Progress progress() {
        // The number of stages is not known, and β grows about geometrically.
        return Progress.of("tempering", whole.beta == 0 ? 0 : 1 / (1 - Math.log(whole.beta) / 4), lastDivergences());
    }

    @Override
    public WeightedDraws result(RunRecord run) {
        List<Problem> problems = new ArrayList<>(kernel.caveats());
        problems.addAll(tally().problems());
        problems.addAll(Watch.nanProblems(
                movers.stream().mapToLong(mover -> mover.nansOfDraws).sum()));
        if (!finished()) {
            String what = String.format(Locale.ROOT, "The run stopped at β = %.3g, so it has no draws.", whole.beta);
            problems.add(Problem.failure(what, "Give it more time."));
            return Reports.none(context, problems, run);
        }
        if (evidence.estimate().error() > LARGEST_ERROR) {
            problems.add(Problem.failure(
                    "The log evidence is too uncertain for its error to be trusted.", "Take more draws."));
        }
        if (lastDivergences() > 0) {
            problems.add(Problem.warning(
                    lastDivergences() + " steps diverged at β = 1, so the kernel mixes poorly in part of the target.",
                    "Raise the kernel's targetAcceptance, or reparameterise."));
        }
        return new WeightedDraws(new WeightedDraws.Parts(
                context.keptNames(),
                context.keptValues(Arrays.asList(whole.positions)),
                whole.logWeights.clone(),
                whole.families.clone(),
                settings.scheme.resampleBelow() == 0 ? WeightedDraws.Design.IMPORTANCE : WeightedDraws.Design.PARTICLES,
                evidence.estimate(),
                context.keptConstants(),
                problems,
                run));
    }

    @Override
    public void persist(Archive archive) {
        stage = archive.carry(stage);
        carryMove(archive);
        moving = archive.carry(moving);
        earlierDivergences = archive.carry(earlierDivergences);
        whole.persist(archive);
        filling.persist(archive);
        evidence.persist(archive);
        tuning.persist(archive);
        ancestors = Arrays.copyOf(ancestors, archive.carry(ancestors.length));
        Arrays.setAll(ancestors, chain -> archive.carry(ancestors[chain]));
        for (Mover<D> mover : movers) {
            if (archive.restoring()) {
                mover.begin(filling, tuning, redraws);
            }
            mover.persist(archive);
        }
    }

    /** The checkpoint format has one number for a move: its steps, or minus its redraws. */
    private void carryMove(Archive archive) {
        int move = archive.carry(redraws > 0 ? -redraws : steps);
        steps = Math.max(move, 1);
        redraws = Math.max(-move, 0);
    }

    /** Only the pilot can be stopped, so nothing is changed until it is over. */
    private void planStage() {
        double beta = nextBeta();
        double[] logWeights = whole.logWeightsAt(beta);
        if (LogWeights.largest(logWeights) == Double.NEGATIVE_INFINITY) {
            throw Reports.noLikelihood(whole.size(), whole.positions[0], target);
        }
        List<Pilot.Tuned> halves;
        try {
            if (stage == 0 && kernel.warmup().usesGradient() && !target.gradientIsTrusted()) {
                context.findStart(0, planner.at(1), true);
            }
            planner.random.rekey(PLANNING_STREAM, stage);
            // Moves keep even weighted particles close to the present law, and old weights would only thin them out.
            double[] increments = Arrays.stream(whole.logLikelihoods)
                    .map(value -> (beta - whole.beta) * value)
                    .toArray();
            halves = new Pilot<D>(kernel, planner).tuneHalves(whole, increments, beta, tuning, stage);
        } catch (RuntimeException failure) {
            throw planner.watch.failure(failure, 0, stage, whole.positions[0]);
        }
        double decay = Mobility.typical(
                movers.stream().mapToDouble(mover -> mover.mobility.decay(whole.beta, target.dimension())));
        // How far redraws went says nothing of the kernel.
        steps = settings.steps.orElse(
                redraws > 0
                        ? Mobility.firstGuess(kernel.warmup(), target.dimension())
                        : Mobility.steps(steps, decay, settings.scheme.correlation()));
        tuning = halves.getFirst().tuning();
        evidence.add(whole, logWeights);
        double information =
                beta * whole.meanLogLikelihood(logWeights) - evidence.estimate().log();
        double costOfStep = (halves.get(0).costOfStep() + halves.get(1).costOfStep()) / 2;
        redraws = settings.steps.isPresent() ? 0 : Redraws.proposals(information, costOfStep, settings.scheme);
        steps = redraws > 0 ? 1 : steps;
        chooseAncestors(logWeights);
        filling.beta = beta;
        earlierDivergences = tally().divergences();
        for (int index = 0; index < MOVERS; index++) {
            Pilot.Tuned tuned = halves.get(2 * index / MOVERS);
            Kernel fresh = movers.get(index).begin(filling, tuned.tuning(), redraws);
            fresh.persist(Packing.reader(tuned.learned()));
        }
        stage++;
        moving = true;
    }

    private double nextBeta() {
        if (settings.ladder.length > 0) {
            return settings.ladder[stage + 1];
        }
        return stage == MOST_STAGES ? 1 : whole.nextBeta(settings.stageEss.orElse(settings.scheme.stageEss()));
    }

    private void chooseAncestors(double[] logWeights) {
        int size = whole.size();
        Smc.Scheme scheme = settings.scheme;
        filling.chains = Math.max(FEWEST_CHAINS, size / scheme.chainLength());
        if (scheme.resampleBelow() == 1 || Ess.kish(logWeights) < scheme.resampleBelow() * size) {
            ancestors = Resampling.systematic(logWeights, filling.chains, planner.random);
            Arrays.fill(filling.logWeights, -Math.log(size));
        } else {
            ancestors = IntStream.range(0, size).toArray();
            Vectors.copy(logWeights, filling.logWeights);
        }
        for (int chain = 0; chain < filling.chains; chain++) {
            Arrays.fill(
                    filling.families,
                    filling.startOf(chain),
                    filling.startOf(chain + 1),
                    whole.families[ancestors[chain]]);
        }
    }

    private long lastDivergences() {
        return tally().divergences() - earlierDivergences;
    }

    private Tally tally() {
        Tally total = new Tally();
        movers.forEach(mover -> total.add(mover.tally));
        return total;
    }

    /** One mover's part of a stage. */
    private final class Share implements Errand {
        private final Mover<D> mover;

        Share(Mover<D> mover) {
            this.mover = mover;
        }

        @Override
        public void carryOrder(Archive archive) {
            stage = archive.carry(stage);
            carryMove(archive);
            filling.beta = archive.carry(filling.beta);
            filling.chains = archive.carry(filling.chains);
            long pace = archive.carry(context.pace().toNanos());
            // The orders in one parcel are of one stage, and share a deadline.
            if (archive.restoring() && ancestors.length == 0) {
                ancestors = new int[filling.chains];
                deadline = System.nanoTime() + pace;
            }
            carryOutcome(archive);
            mover.carryAncestors(task(), archive);
        }

        @Override
        public void run() {
            mover.work(task(), deadline);
        }

        @Override
        public void carryOutcome(Archive archive) {
            if (archive.restoring()) {
                mover.begin(filling, tuning, redraws);
            }
            mover.persist(archive);
            mover.carryParticles(filling, archive);
        }

        private Mover.Task task() {
            return new Mover.Task(stage, whole, filling, ancestors, settings.scheme.wasteFree(), steps);
        }
    }
}
