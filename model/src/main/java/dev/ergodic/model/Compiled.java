package dev.ergodic.model;

import dev.ergodic.model.internal.exec.Program;
import dev.ergodic.model.internal.exec.StagedProgram;
import dev.ergodic.model.internal.expr.Algebra;
import dev.ergodic.model.internal.expr.Graphs;
import dev.ergodic.model.internal.expr.Node;
import dev.ergodic.model.internal.rewrite.Derivatives;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The programs for a scalar function of a position and its derivatives, each compiled on first use.
 *
 * <p>Every program takes the coordinates of each parameter, then the settings. Order 0 gives f, and order 1 gives f and
 * its gradient. Order 2 gives Hu for a direction u, and order 3 the gradient of vᵀHu for directions u and v, which are
 * split like the position. Those two run for many directions at one position, so they are staged.
 */
final class Compiled {
    final int dimension;
    final int parameterCount;
    final int settingCount;

    final Node function;
    private final Node[] variables;
    private final Node[] settings;
    private final @Nullable Program[] programs = new Program[2];
    private final @Nullable StagedProgram[] staged = new StagedProgram[2];

    Compiled(Node function, Node[] variables, int dimension, Node... settings) {
        this.function = function;
        this.variables = variables;
        this.dimension = dimension;
        this.settings = settings;
        parameterCount = variables.length;
        settingCount = settings.length;
    }

    /** Returns the program of order 0 or 1. */
    synchronized Program program(int order) {
        Program program = programs[order];
        if (program == null) {
            program = compile(order);
            programs[order] = program;
        }
        return program;
    }

    private Program compile(int order) {
        Node[] inputs = Node.join(variables, settings);
        if (order == 0) {
            return new Program(inputs, function);
        }
        Node merged = Graphs.merge(function)[0];
        return new Program(inputs, Node.join(new Node[] {merged}, Derivatives.gradient(merged, variables)));
    }

    /** Returns the program of order 2 or 3. */
    synchronized StagedProgram directional(int order) {
        StagedProgram program = staged[order - 2];
        if (program == null) {
            program = compileDirectional(order);
            staged[order - 2] = program;
        }
        return program;
    }

    private StagedProgram compileDirectional(int order) {
        Node[] gradient = Derivatives.gradient(Graphs.merge(function)[0], variables);
        Node[] directions = {};
        for (int done = 1; done < order; done++) {
            Node[] direction = new Node[variables.length];
            List<Node> slopes = new ArrayList<>();
            for (int i = 0; i < direction.length; i++) {
                direction[i] = Node.variable(variables[i].shape());
                slopes.add(Algebra.sum(Algebra.times(gradient[i], direction[i])));
            }
            directions = Node.join(directions, direction);
            gradient = Derivatives.gradient(Graphs.merge(Algebra.total(slopes))[0], variables);
        }
        return new StagedProgram(Node.join(variables, settings), directions, gradient);
    }
}
