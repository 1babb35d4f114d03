package dev.ergodic.samplers.pdmp;

/** The Zig-Zag process (Bierkens, Fearnhead and Roberts 2019): every coordinate moves at unit speed, and turns alone. */
public final class ZigZag extends Pdmp<ZigZag> {
    private ZigZag(PdmpOptions options) {
        super(options);
    }

    /** Tunes itself as {@link Pdmp} describes. */
    public static ZigZag defaults() {
        return new ZigZag(PdmpOptions.of(Motion.ZIG_ZAG));
    }

    @Override
    ZigZag with(PdmpOptions changed) {
        return new ZigZag(changed);
    }
}
