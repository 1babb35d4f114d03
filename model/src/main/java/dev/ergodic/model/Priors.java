package dev.ergodic.model;

import dev.ergodic.model.internal.expr.Node;
import dev.ergodic.model.internal.rewrite.AlikeParts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The terms of a log prior, in which the many small parameters that a Java loop draws from one family are a vector. */
final class Priors {
    private Priors() {}

    static List<Node> terms(List<Parameter> parameters, boolean withJacobian) {
        Map<Family, List<Observation>> groups = new HashMap<>();
        for (Parameter parameter : parameters) {
            if (parameters.size() >= AlikeParts.MANY && joins(parameter)) {
                groups.computeIfAbsent(parameter.prior().family(), _ -> new ArrayList<>())
                        .add(new Observation(parameter.name(), parameter.prior(), parameter.value()));
            }
        }
        List<Node> terms = new ArrayList<>();
        for (Parameter parameter : parameters) {
            List<Observation> group = groups.get(parameter.prior().family());
            if (group == null || group.size() < AlikeParts.MANY || !joins(parameter)) {
                terms.add(parameter.logPrior());
            } else if (group.getFirst().name().equals(parameter.name())) {
                Observation all = Likelihood.join(group);
                terms.add(Objects.requireNonNull(all.distribution())
                        .logDensityInside(all.value())
                        .node());
            }
            if (withJacobian && !parameter.logJacobian().node().is(0)) {
                terms.add(parameter.logJacobian().node());
            }
        }
        return terms;
    }

    private static boolean joins(Parameter parameter) {
        Node value = parameter.value().node();
        return parameter.prior().family().isUnivariate() && value.size() > 0 && AlikeParts.isShort(value);
    }
}
