package dev.ergodic.integration;

import static dev.ergodic.model.Distributions.normal;

import dev.ergodic.core.CubeReference;
import dev.ergodic.core.Plan;
import dev.ergodic.core.Reference;
import dev.ergodic.core.Sampler;
import dev.ergodic.core.Sampling;
import dev.ergodic.core.Target;
import dev.ergodic.core.ThirdOrderLogDensity;
import dev.ergodic.core.Variates;
import dev.ergodic.model.Model;
import dev.ergodic.model.ModelEvaluator;
import dev.ergodic.model.Real;
import dev.ergodic.model.Vec;
import dev.ergodic.samplers.gibbs.Gibbs;
import dev.ergodic.samplers.hamiltonian.Mala;
import dev.ergodic.samplers.hamiltonian.Nuts;
import dev.ergodic.samplers.independent.GridQuadrature;
import dev.ergodic.samplers.independent.Importance;
import dev.ergodic.samplers.independent.MonteCarlo;
import dev.ergodic.samplers.independent.QuasiMonteCarlo;
import dev.ergodic.samplers.independent.Rejection;
import dev.ergodic.samplers.independent.Simulation;
import dev.ergodic.samplers.metropolis.Metropolis;
import dev.ergodic.samplers.metropolis.StateCodec;
import dev.ergodic.samplers.metropolis.StateMetropolis;
import dev.ergodic.samplers.metropolis.StateSpace;
import dev.ergodic.samplers.pdmp.SgPdmp;
import dev.ergodic.samplers.slice.Slice;
import dev.ergodic.samplers.tempering.ParallelTempering;
import dev.ergodic.samplers.tempering.Smc;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.net.URISyntaxException;
import java.nio.ByteBuffer;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * An entry of {@link LifeCycleTest}. Each sampler with a {@code defaults()} that can run on a model is found by itself,
 * as is each kernel of {@link ExactMethods}. Any other needs a line in {@link #listed()}, or the suite fails.
 *
 * @param planner makes a plan whose target calls its argument at each evaluation
 */
record LifeCycleCase(String name, Class<?> sampler, Function<Runnable, Plan<?>> planner) {
    private static final Model MODEL = Model.of(m -> {
        Real a = m.param("a", normal(0, 1));
        Real b = m.param("b", normal(0, 1));
        Vec x = Vec.of(IntStream.range(0, 12).mapToDouble(Math::cos).toArray());
        m.observe(
                "y",
                normal(x.times(b).plus(a), 2),
                IntStream.range(0, 12).mapToDouble(Math::sin).toArray());
    });

    private static List<LifeCycleCase> listed() {
        CubeReference proposal = Reference.normal(2, 1);
        double logBound = -12 * Math.log(2 * Math.sqrt(2 * Math.PI));
        return List.of(
                onModel("Rejection", Rejection.of(proposal, logBound)),
                onModel("Importance", Importance.of(proposal)),
                onModel("Importance, from the prior", Importance.fromPrior()),
                onModel("QuasiMonteCarlo", QuasiMonteCarlo.of(proposal)),
                onModel("GridQuadrature", GridQuadrature.of(2, -4, 4)),
                onModel("ParallelTempering", ParallelTempering.of(Mala.defaults())),
                onModel("Smc, annealed", Smc.of(Nuts.defaults()).annealedImportance()),
                onModel("SgPdmp, zig-zag", SgPdmp.zigZag().batchSize(4)),
                onModel("SgPdmp, bouncy", SgPdmp.bouncyParticle().batchSize(4)),
                onModel(
                        "ConditionalGibbs",
                        Gibbs.sweep().update(Slice.defaults(), 0).draw(1, (_, random) -> Variates.normal(random))),
                new LifeCycleCase(
                        "MonteCarlo",
                        MonteCarlo.class,
                        tick -> Sampling.of(Simulation.of(2, (random, x) -> {
                                            tick.run();
                                            Variates.normals(random, x);
                                        })
                                        .shared())
                                .using(MonteCarlo.defaults())),
                new LifeCycleCase(
                        "StateMetropolis",
                        StateMetropolis.class,
                        tick -> Sampling.of(StateSpace.of(0, state -> {
                                            tick.run();
                                            return -state * state / 8.0;
                                        })
                                        .track("state", state -> state)
                                        .shared()
                                        .codec(StateCodec.of(
                                                state -> ByteBuffer.allocate(5)
                                                        .putInt(1, state)
                                                        .array(),
                                                bytes -> ByteBuffer.wrap(bytes).getInt(1))))
                                .using(Metropolis.<Integer>overStates(
                                        (state, random) -> state + random.nextInt(-3, 4)))));
    }

    static List<LifeCycleCase> all() {
        List<LifeCycleCase> all = new ArrayList<>(listed());
        for (ExactMethod method : ExactMethods.all()) {
            method.kernels().stream().limit(1).forEach(kernel -> all.add(onModel(method.name(), kernel)));
        }
        for (Class<?> type : publicSamplers()) {
            if (all.stream().noneMatch(known -> known.name().equals(type.getSimpleName()))) {
                defaultsOf(type).ifPresent(sampler -> all.add(onModel(type.getSimpleName(), sampler)));
            }
        }
        return all;
    }

    /** Returns every sampler class that users can see. */
    static List<Class<?>> publicSamplers() {
        try {
            Path source = Path.of(Nuts.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
            try (FileSystem jar = Files.isDirectory(source) ? null : FileSystems.newFileSystem(source)) {
                Path root = jar == null ? source : jar.getPath("/");
                List<Class<?>> samplers = new ArrayList<>();
                try (Stream<Path> files = Files.walk(root)) {
                    for (String file : files.map(path -> root.relativize(path).toString())
                            .sorted()
                            .toList()) {
                        if (file.matches("[\\w/\\\\]+\\.class")) {
                            samplers.add(Class.forName(
                                    file.replace(".class", "").replaceAll("[/\\\\]", "."),
                                    false,
                                    Nuts.class.getClassLoader()));
                        }
                    }
                }
                samplers.removeIf(type -> !Sampler.class.isAssignableFrom(type)
                        || !Modifier.isPublic(type.getModifiers())
                        || Modifier.isAbstract(type.getModifiers()));
                return samplers;
            }
        } catch (IOException | URISyntaxException | ClassNotFoundException failure) {
            throw new AssertionError(failure);
        }
    }

    /** Returns a short run. */
    Plan<?> plan(Runnable atEachEvaluation) {
        return planner.apply(atEachEvaluation).chains(2).warmup(60).draws(100).seed(1);
    }

    Plan<?> plan() {
        return plan(() -> {});
    }

    @Override
    public String toString() {
        return name;
    }

    @SuppressWarnings("unchecked") // A model's evaluator has every ability.
    private static Optional<Sampler<? super ModelEvaluator, ?>> defaultsOf(Class<?> type) {
        try {
            return Optional.of((Sampler<? super ModelEvaluator, ?>)
                    type.getMethod("defaults").invoke(null));
        } catch (ReflectiveOperationException none) {
            return Optional.empty();
        }
    }

    private static LifeCycleCase onModel(String name, Sampler<? super ModelEvaluator, ?> sampler) {
        return new LifeCycleCase(
                name, sampler.getClass(), tick -> Sampling.of(model(tick)).using(sampler));
    }

    @SuppressWarnings("unchecked")
    private static Target<ModelEvaluator> model(Runnable tick) {
        return ticking(Target.class, MODEL, tick);
    }

    /** Returns a view that calls {@code tick} at each evaluation, as do the densities that it hands out. */
    private static <T> T ticking(Class<T> type, Object inner, Runnable tick) {
        return type.cast(Proxy.newProxyInstance(
                Model.class.getClassLoader(), new Class<?>[] {type}, (_, method, arguments) -> {
                    if (type != Target.class
                            && Arrays.asList(method.getParameterTypes()).contains(double[].class)) {
                        tick.run();
                    }
                    Object returned = invoke(method, inner, arguments);
                    return switch (method.getName()) {
                        case "evaluator" -> ticking(ModelEvaluator.class, returned, tick);
                        case "at", "withoutJacobian" -> ticking(ThirdOrderLogDensity.class, returned, tick);
                        default -> returned;
                    };
                }));
    }

    private static Object invoke(Method method, Object on, Object[] arguments) throws Throwable {
        try {
            return method.invoke(on, arguments);
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
        }
    }
}
