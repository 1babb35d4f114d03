package dev.ergodic.model;

import dev.ergodic.model.internal.exec.Program;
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
 * <p>Every program takes the coordinates of each parameter, then the settings, then for order 2 a direction u and for
 * order 3 also a direction v, both split like the position. Order 0 gives f; order 1 gives f and its gradient; order 2
 * gives Hu; order 3 gives the gradient of vᵀHu.
 */
final class Compiled {
    final int dimension;
    final int parameterCount;
    final int settingCount;

    final Node function;
    private final Node[] variables;
    private final Node[] settings;
    private final @Nullable Program[] programs = new Program[4];

    Compiled(Node function, Node[] variables, int dimension, Node... settings) {
        this.function = function;
        this.variables = variables;
        this.dimension = dimension;
        this.settings = settings;
        parameterCount = variables.length;
        settingCount = settings.length;
    }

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
        Node[] gradient = Derivatives.gradient(merged, variables);
        if (order == 1) {
            return new Program(inputs, Node.join(new Node[] {merged}, gradient));
        }
        for (int done = 1; done < order; done++) {
            Node[] direction = new Node[variables.length];
            List<Node> slopes = new ArrayList<>();
            for (int i = 0; i < direction.length; i++) {
                direction[i] = Node.variable(variables[i].shape());
                slopes.add(Algebra.sum(Algebra.times(gradient[i], direction[i])));
            }
            inputs = Node.join(inputs, direction);
            gradient = Derivatives.gradient(Graphs.merge(Algebra.total(slopes))[0], variables);
        }
        return new Program(inputs, gradient);
    }
}
