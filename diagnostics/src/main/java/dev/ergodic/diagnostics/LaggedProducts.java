package dev.ergodic.diagnostics;

import java.util.Arrays;
import org.jtransforms.fft.DoubleFFT_1D;

/** The sums Σ x[i]·x[i + lag] at every lag of series of one length, by FFT. */
final class LaggedProducts {
    /** From 8,192 doubles on, JTransforms starts threads that outlive the call, so longer transforms are halved. */
    private static final int LARGEST_TRANSFORM = 2048;

    private static final int FINE_ROOTS = 64;

    private final int length;
    private final int points;
    private final DoubleFFT_1D transform;
    private final double[] buffer;
    private final double[] roots;

    LaggedProducts(int length) {
        if (length > 1 << 28) {
            throw new IllegalArgumentException("a chain may have at most 2^28 draws, but has " + length);
        }
        this.length = length;
        points = Integer.highestOneBit(Math.max(1, 2 * length - 1)) * 2;
        transform = new DoubleFFT_1D(Math.min(points, LARGEST_TRANSFORM));
        buffer = new double[2 * points];
        roots = points > LARGEST_TRANSFORM ? rootsOfUnity(points) : new double[0];
    }

    /** Returns the first half of the roots as complex numbers. Most are the product of two others, to save sines. */
    private static double[] rootsOfUnity(int points) {
        double[] roots = new double[points];
        for (int start = 0; start < points; start += 2 * FINE_ROOTS) {
            double cos = Math.cos(Math.PI * start / points);
            double sin = -Math.sin(Math.PI * start / points);
            for (int i = 0; i < 2 * FINE_ROOTS; i += 2) {
                double fineCos = start == 0 ? Math.cos(Math.PI * i / points) : roots[i];
                double fineSin = start == 0 ? -Math.sin(Math.PI * i / points) : roots[i + 1];
                roots[start + i] = fineCos * cos - fineSin * sin;
                roots[start + i + 1] = fineCos * sin + fineSin * cos;
            }
        }
        return roots;
    }

    /** Overwrites {@code sums} with the lagged products, added over {@code count} series that lie end to end. */
    void sum(double[] series, int count, double[] sums) {
        Arrays.fill(sums, 0);
        // With one series as the real part and one as the imaginary, the real part of the answer is their total.
        for (int first = 0; first < count; first += 2) {
            Arrays.fill(buffer, 0);
            for (int part = 0; part < Math.min(2, count - first); part++) {
                for (int i = 0; i < length; i++) {
                    buffer[2 * i + part] = series[(first + part) * length + i];
                }
            }
            correlate(0, points);
            for (int lag = 0; lag < length; lag++) {
                sums[lag] += buffer[2 * lag] / points;
            }
        }
    }

    /** Replaces {@code size} complex numbers by the unscaled inverse transform of their power spectrum. */
    private void correlate(int offset, int size) {
        if (size <= LARGEST_TRANSFORM) {
            transform.complexForward(buffer, offset);
            for (int i = offset; i < offset + 2 * size; i += 2) {
                buffer[i] = buffer[i] * buffer[i] + buffer[i + 1] * buffer[i + 1];
                buffer[i + 1] = 0;
            }
            transform.complexInverse(buffer, offset, false);
            return;
        }
        // One butterfly pass leaves the even frequencies to the first half and the odd ones to the second.
        addAndSubtractHalves(offset, size);
        rotate(offset + size, size, 1);
        correlate(offset, size / 2);
        correlate(offset + size, size / 2);
        rotate(offset + size, size, -1);
        addAndSubtractHalves(offset, size);
    }

    private void addAndSubtractHalves(int offset, int size) {
        for (int i = offset; i < offset + size; i++) {
            double second = buffer[i + size];
            buffer[i + size] = buffer[i] - second;
            buffer[i] += second;
        }
    }

    private void rotate(int offset, int size, int direction) {
        int stride = points / size;
        for (int i = 0; i < size; i += 2) {
            double cos = roots[i * stride];
            double sin = direction * roots[i * stride + 1];
            double real = buffer[offset + i];
            double imaginary = buffer[offset + i + 1];
            buffer[offset + i] = real * cos - imaginary * sin;
            buffer[offset + i + 1] = real * sin + imaginary * cos;
        }
    }
}
