package dev.ergodic.model.internal.expr;

/** The hyperbolic functions on arrays, each from one pass of {@link Exponentials}. */
final class HyperbolicPasses {
    private HyperbolicPasses() {}

    static Instruction expm1(Pointwise function, double[][] in, double[] out) {
        return new Passes(function, in, out) {
            @Override
            void compute() {
                Exponentials.expm1(in[0], scratch, out);
            }
        };
    }

    static Instruction sinh(Pointwise function, double[][] in, double[] out) {
        return new Passes(function, in, out) {
            @Override
            void compute() {
                sizes(in[0], first);
                Exponentials.expm1(first, scratch, out);
                sinhFromExpm1(out);
                Exponentials.copySigns(in[0], out);
            }
        };
    }

    static Instruction cosh(Pointwise function, double[][] in, double[] out) {
        return new Passes(function, in, out) {
            @Override
            void compute() {
                sizes(in[0], first);
                Exponentials.exp(first, scratch, out);
                coshFromExp(out);
            }
        };
    }

    static Instruction asinh(Pointwise function, double[][] in, double[] out) {
        return new Passes(function, in, out) {
            @Override
            void compute() {
                expm1OfAsinh(in[0], first);
                Exponentials.log1p(first, scratch, out);
                Exponentials.copySigns(in[0], out);
            }
        };
    }

    /** Returns exp(asinh x) − 1 for x ≥ 0, or NaN if x² overflows. */
    static double expm1OfAsinh(double x) {
        return x + x * x / (1 + Math.sqrt(1 + x * x));
    }

    private static void expm1OfAsinh(double[] x, double[] out) {
        for (int i = 0; i < out.length; i++) {
            out[i] = expm1OfAsinh(Math.abs(x[i]));
        }
    }

    private static void sizes(double[] x, double[] out) {
        for (int i = 0; i < out.length; i++) {
            out[i] = Math.abs(x[i]);
        }
    }

    private static void sinhFromExpm1(double[] t) {
        for (int i = 0; i < t.length; i++) {
            t[i] = 0.5 * (t[i] + t[i] / (t[i] + 1));
        }
    }

    private static void coshFromExp(double[] t) {
        for (int i = 0; i < t.length; i++) {
            t[i] = 0.5 * t[i] + 0.5 / t[i];
        }
    }
}
