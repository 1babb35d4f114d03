package dev.ergodic.model;

import dev.ergodic.core.ThirdOrderLogDensity;
import dev.ergodic.core.Vectors;
import dev.ergodic.core.internal.Divisible;
import dev.ergodic.model.internal.exec.Frame;
import dev.ergodic.model.internal.exec.StagedProgram;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One thread's evaluation of a {@link Compiled} function, at a given value of its setting if it has one. */
class CompiledDensity implements ThirdOrderLogDensity, Divisible {
    private final Compiled compiled;
    private final @Nullable Frame[] frames;
    private final StagedProgram.@Nullable Frames[] directional;
    private final double setting;
    private Divisible.@Nullable Threads threads;
    private double[] unit = {};
    private double[] slice = {};

    CompiledDensity(Compiled compiled) {
        this(compiled, new Frame[2], new StagedProgram.Frames[2], 0);
    }

    private CompiledDensity(
            Compiled compiled, @Nullable Frame[] frames, StagedProgram.@Nullable Frames[] directional, double setting) {
        this.compiled = compiled;
        this.frames = frames;
        this.directional = directional;
        this.setting = setting;
    }

    /** Returns the function at another setting. The two share their arrays. */
    final CompiledDensity withSetting(double value) {
        return new CompiledDensity(compiled, frames, directional, value);
    }

    @Override
    public final void useThreads(Divisible.Threads lent) {
        threads = lent;
        for (Frame frame : frames) {
            if (frame != null) {
                frame.useThreads(lent);
            }
        }
        for (StagedProgram.Frames stages : directional) {
            if (stages != null) {
                stages.useThreads(lent);
            }
        }
    }

    private Frame load(int order, double[] x) {
        Frame frame = frames[order];
        if (frame == null) {
            frame = compiled.program(order).newFrame();
            frames[order] = frame;
            if (threads != null) {
                frame.useThreads(threads);
            }
        }
        return load(frame, x);
    }

    /** Does the work of order 2 or 3 that no direction changes. */
    private StagedProgram.Frames prepare(int order, double[] x) {
        StagedProgram.Frames stages = directional[order - 2];
        if (stages == null) {
            stages = compiled.directional(order).newFrames();
            directional[order - 2] = stages;
            if (threads != null) {
                stages.useThreads(threads);
            }
        }
        load(stages.once(), x).run();
        return stages;
    }

    private Frame load(Frame frame, double[] x) {
        checkPosition(x);
        frame.load(0, compiled.parameterCount, x);
        if (compiled.settingCount > 0) {
            frame.input(compiled.parameterCount)[0] = setting;
        }
        return frame;
    }

    final void checkPosition(double[] x) {
        if (x.length != compiled.dimension) {
            throw new IllegalArgumentException(
                    "the position has " + x.length + " coordinates, but the model has " + compiled.dimension);
        }
    }

    @Override
    public final int dimension() {
        return compiled.dimension;
    }

    @Override
    public final double logDensity(double[] x) {
        Frame frame = load(0, x);
        frame.run();
        return frame.output(0)[0];
    }

    @Override
    public final double logDensityAndGradient(double[] x, double[] gradient) {
        Frame frame = load(1, x);
        frame.run();
        frame.store(1, gradient);
        return frame.output(0)[0];
    }

    @Override
    public final void requireHessian() {
        compiled.directional(2);
    }

    @Override
    public final double logDensityAndHessian(double[] x, double[] gradient, double[][] hessian) {
        StagedProgram.Frames stages = prepare(2, x);
        Frame frame = stages.repeated();
        for (int i = 0; i < x.length; i++) {
            loadAxis(stages, i);
            frame.run();
            frame.store(0, hessian[i]);
            for (int j = 0; j < i; j++) {
                hessian[j][i] = hessian[i][j];
            }
        }
        return logDensityAndGradient(x, gradient);
    }

    @Override
    public final void contractThirdDerivatives(double[] x, double[][] weights, double[] result) {
        StagedProgram.Frames stages = prepare(3, x);
        Frame frame = stages.repeated();
        Arrays.fill(result, 0);
        for (int i = 0; i < x.length; i++) {
            loadAxis(stages, i);
            frame.load(stages.firstVarying() + compiled.parameterCount, compiled.parameterCount, weights[i]);
            frame.run();
            frame.store(0, slice);
            Vectors.addScaled(result, 1, slice);
        }
    }

    private void loadAxis(StagedProgram.Frames stages, int axis) {
        if (unit.length == 0) {
            unit = new double[dimension()];
            slice = new double[dimension()];
        }
        unit[axis] = 1;
        stages.repeated().load(stages.firstVarying(), compiled.parameterCount, unit);
        unit[axis] = 0;
    }
}
