package dev.ergodic.model;

import dev.ergodic.model.internal.expr.Algebra;
import dev.ergodic.model.internal.expr.Node;
import dev.ergodic.model.internal.rewrite.Rerolling;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The terms of a likelihood, in which the scalar observations of a Java loop have been joined into vectors. */
final class Likelihood {
    private static final int FEW = 8;

    private final List<Node> terms = new ArrayList<>();
    private final List<List<Observation>> members = new ArrayList<>();

    Likelihood(List<Observation> observations) {
        Map<Object, List<Observation>> groups = new LinkedHashMap<>();
        for (Observation observation : observations) {
            Distribution law = observation.distribution();
            boolean joins = observation.value().shape().isScalar()
                    && (law == null || law.family().isUnivariate());
            Object key = !joins ? new Object() : law == null ? "factors" : law.family();
            List<Observation> group = groups.get(key);
            if (group == null) {
                group = new ArrayList<>();
                groups.put(key, group);
            }
            group.add(observation);
        }
        for (List<Observation> group : groups.values()) {
            if (group.size() >= FEW) {
                terms.add(join(group).logLikelihood());
                members.add(group);
                continue;
            }
            for (Observation observation : group) {
                terms.add(observation.logLikelihood());
                members.add(List.of(observation));
            }
        }
    }

    /** Returns many scalar draws from one family as a single statement, and any other statements as they are. */
    static List<Observation> joinIfAlike(List<Observation> statements) {
        Distribution first = statements.getFirst().distribution();
        boolean alike = statements.size() >= FEW
                && first != null
                && first.family().isUnivariate()
                && statements.stream()
                        .allMatch(each -> each.value().shape().isScalar()
                                && each.distribution() != null
                                && each.distribution().family().equals(first.family()));
        if (!alike) {
            return statements;
        }
        Observation joined = join(statements);
        String name =
                statements.getFirst().name() + " to " + statements.getLast().name();
        return List.of(new Observation(name, joined.distribution(), joined.value()));
    }

    /** Returns the one statement, about a vector, that stands for many of one univariate family or of none. */
    static Observation join(List<Observation> group) {
        Node[] parts = new Node[group.size()];
        int[] sizes = new int[parts.length];
        int size = 0;
        for (int i = 0; i < parts.length; i++) {
            parts[i] = group.get(i).value().node();
            sizes[i] = parts[i].size();
            size += sizes[i];
        }
        Expr values = Expr.of(Algebra.broadcast(Rerolling.stack(parts.clone(), sizes), Shape.vector(size)));
        Distribution first = group.getFirst().distribution();
        if (first == null) {
            return new Observation("", null, values);
        }
        Expr[] arguments = new Expr[first.arguments().size()];
        for (int k = 0; k < arguments.length; k++) {
            for (int i = 0; i < parts.length; i++) {
                parts[i] = Objects.requireNonNull(group.get(i).distribution())
                        .argument(k)
                        .node();
            }
            arguments[k] = Expr.of(Rerolling.stack(parts.clone(), sizes));
        }
        return new Observation("", first.family().of(arguments), values);
    }

    /** Returns the terms, each with one log likelihood for each of its rows. */
    List<Node> terms() {
        return terms;
    }

    /** Returns the statements behind a term: one, or one for each row. */
    List<Observation> members(int term) {
        return members.get(term);
    }

    /** Returns the name of one row of a term, or of the whole term if {@code row} is negative. */
    String name(int term, int row) {
        List<Observation> group = members.get(term);
        if (group.size() > 1) {
            return row >= 0
                    ? group.get(row).name()
                    : "one of " + group.getFirst().name() + " to "
                            + group.getLast().name();
        }
        return row >= 0
                ? terms.get(term).shape().elementName(group.getFirst().name(), row)
                : group.getFirst().name();
    }
}
