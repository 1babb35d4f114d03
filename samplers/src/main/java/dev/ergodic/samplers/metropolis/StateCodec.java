package dev.ergodic.samplers.metropolis;

import java.util.Objects;
import java.util.function.Function;

/**
 * Turns states into bytes and back, so that a run over a {@link StateSpace} can be checkpointed.
 *
 * @param <S> the type of a state
 */
public interface StateCodec<S> {
    /** Returns the bytes that stand for a state. */
    byte[] encode(S state);

    /** Returns a state that behaves exactly like the one that was encoded. */
    S decode(byte[] bytes);

    /** Returns the codec made of these two functions. */
    static <S> StateCodec<S> of(Function<? super S, byte[]> encoder, Function<byte[], ? extends S> decoder) {
        Objects.requireNonNull(encoder, "encoder");
        Objects.requireNonNull(decoder, "decoder");
        return new StateCodec<>() {
            @Override
            public byte[] encode(S state) {
                return encoder.apply(state);
            }

            @Override
            public S decode(byte[] bytes) {
                return decoder.apply(bytes);
            }
        };
    }
}
