package dev.ergodic.model.internal.family;

import dev.ergodic.model.Expr;
import dev.ergodic.model.internal.expr.Node;
import dev.ergodic.model.internal.expr.Special;

/** The incomplete gamma and beta functions behind several CDFs. They have derivatives in x only. */
final class Tails {
    private Tails() {}

    static Expr lowerGamma(Expr x, Expr shape) {
        return Expr.of(Node.of(Special.GAMMA_P, x.node(), shape.node()));
    }

    static Expr upperGamma(Expr x, Expr shape) {
        return Expr.of(Node.of(Special.GAMMA_Q, x.node(), shape.node()));
    }

    static Expr beta(Expr x, Expr alpha, Expr beta) {
        return Expr.of(Node.of(Special.BETA_I, x.node(), alpha.node(), beta.node()));
    }
}
