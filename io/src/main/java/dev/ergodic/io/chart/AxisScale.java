package dev.ergodic.io.chart;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** An axis fitted to data: where values fall on it, and its ticks. */
final class AxisScale {
    /** A labelled value. */
    record Tick(double value, String label) {}

    private static final String SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";

    private final Axis axis;
    // The ends, as powers of ten on a log axis.
    private final double low;
    private final double high;

    /** With {@code fromZero}, a linear axis takes in zero and ends there, as bars need. */
    AxisScale(Axis axis, DoubleStream values, boolean fromZero) {
        this.axis = axis;
        DoubleStream ends = DoubleStream.of(axis.from(), axis.to(), fromZero ? 0 : Double.NaN);
        DoubleSummaryStatistics seen = DoubleStream.concat(values, ends)
                .filter(axis::shows)
                .map(this::transform)
                .summaryStatistics();
        double min = Double.isNaN(axis.from()) ? (seen.getCount() == 0 ? 0 : seen.getMin()) : transform(axis.from());
        double max = Double.isNaN(axis.to()) ? (seen.getCount() == 0 ? 1 : seen.getMax()) : transform(axis.to());
        double size = Math.max(Math.abs(min), Math.abs(max));
        boolean flat = max - min <= 1e-14 * size + 1e-300;
        double margin = flat ? Math.max(0.5, 0.05 * size) : 0.04 * max - 0.04 * min;
        boolean grounded = fromZero && !axis.log() && min == 0;
        low = flat || (Double.isNaN(axis.from()) && !grounded) ? Math.max(min - margin, -Double.MAX_VALUE) : min;
        high = flat || Double.isNaN(axis.to()) ? Math.min(max + margin, Double.MAX_VALUE) : max;
    }

    private double transform(double value) {
        return axis.log() ? Math.log10(value) : value;
    }

    boolean shows(double value) {
        return axis.shows(value);
    }

    /** From 0 at the low end to 1 at the high end. Far values are drawn in, to keep coordinates small. */
    double fraction(double value) {
        return Math.clamp((transform(value) / 2 - low / 2) / (high / 2 - low / 2), -100, 100);
    }

    double valueAt(double fraction) {
        double value = low * (1 - fraction) + high * fraction;
        return axis.log() ? Math.pow(10, value) : value;
    }

    /** Round values, no more of them than about {@code most}. */
    List<Tick> ticks(int most) {
        if (!axis.names().isEmpty()) {
            return IntStream.range(0, axis.names().size())
                    .mapToObj(i -> new Tick(i, axis.names().get(i)))
                    .toList();
        }
        return axis.log() && high - low > 0.8 ? logTicks(most) : linearTicks(most);
    }

    private List<Tick> linearTicks(int most) {
        double from = valueAt(0);
        double to = Math.min(valueAt(1), Double.MAX_VALUE);
        BigDecimal rough = new BigDecimal(Math.max(to / most - from / most, Double.MIN_NORMAL), new MathContext(2));
        int exponent = rough.precision() - rough.scale() - 1;
        double leading = rough.scaleByPowerOfTen(-exponent).doubleValue();
        BigDecimal step = BigDecimal.valueOf(leading <= 1.1 ? 1 : leading <= 2.2 ? 2 : leading <= 5.5 ? 5 : 10)
                .scaleByPowerOfTen(exponent);
        List<Tick> ticks = new ArrayList<>();
        long first = (long) Math.ceil(from / step.doubleValue());
        for (int i = 0; i <= 2 * most; i++) {
            BigDecimal value = step.multiply(BigDecimal.valueOf(first + i)).stripTrailingZeros();
            if (value.doubleValue() <= to) {
                ticks.add(new Tick(
                        value.doubleValue(),
                        exponent < -5 || exponent > 5 ? scientific(value) : value.toPlainString()));
            }
        }
        return ticks;
    }

    private List<Tick> logTicks(int most) {
        int stride = (int) Math.ceil((high - low) / most);
        int[] multiples = 3 * (high - low) <= most + 1 || high - low < 1.5
                ? new int[] {1, 2, 5}
                : 2 * (high - low) <= most + 1 ? new int[] {1, 3} : new int[] {1};
        boolean plain = low > -4 && high < 5;
        List<Tick> ticks = new ArrayList<>();
        for (int power = Math.floorDiv((int) Math.floor(low), stride) * stride; power <= high; power += stride) {
            for (int multiple : multiples) {
                BigDecimal value = BigDecimal.valueOf(multiple).scaleByPowerOfTen(power);
                if (Math.abs(fraction(value.doubleValue()) - 0.5) <= 0.5 + 1e-9) {
                    ticks.add(new Tick(value.doubleValue(), plain ? value.toPlainString() : scientific(value)));
                }
            }
        }
        return ticks;
    }

    private static String scientific(BigDecimal value) {
        int exponent = value.precision() - value.scale() - 1;
        String leading = value.scaleByPowerOfTen(-exponent).toPlainString();
        if (exponent == 0) {
            return leading;
        }
        StringBuilder text = new StringBuilder(leading.equals("1") ? "10" : leading + "×10");
        Integer.toString(exponent).chars().forEach(c -> text.append(c == '-' ? '⁻' : SUPERSCRIPTS.charAt(c - '0')));
        return text.toString();
    }
}
