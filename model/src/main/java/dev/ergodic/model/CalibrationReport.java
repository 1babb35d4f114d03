package dev.ergodic.model;

import dev.ergodic.core.internal.Require;
import dev.ergodic.diagnostics.RankCalibration;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** What a {@link Calibration} found. It is immutable. */
public final class CalibrationReport {
    /** How often, at most, a right model and sampler fail, over all variables together. */
    public static final double FALSE_ALARM_RATE = 0.01;

    private static final int MOST_SHOWN = 10;

    private final Map<String, RankCalibration> tests;
    private final int simulations;
    private final int troubledFits;
    private final long seed;

    CalibrationReport(Map<String, RankCalibration> tests, int simulations, int troubledFits, long seed) {
        this.tests = tests;
        this.simulations = simulations;
        this.troubledFits = troubledFits;
        this.seed = seed;
    }

    /** Returns whether no variable's ranks are more uneven than chance allows. */
    public boolean passed() {
        return failures().isEmpty();
    }

    /** Returns the variables that failed, the worst first. */
    public List<String> failures() {
        return names().stream()
                .filter(name -> get(name).pValue() * tests.size() < FALSE_ALARM_RATE)
                .sorted(Comparator.comparingDouble(name -> get(name).pValue()))
                .toList();
    }

    /** Returns the names of the variables that were tested. */
    public List<String> names() {
        return List.copyOf(tests.keySet());
    }

    /** Returns the ranks of one variable, and their test. */
    public RankCalibration get(String name) {
        Require.that(tests.containsKey(name), "\"%s\" was not tested: see names()", name);
        return Objects.requireNonNull(tests.get(name));
    }

    /** Returns how many fits had divergences or mixed too slowly. Their ranks count all the same. */
    public int troubledFits() {
        return troubledFits;
    }

    /** Returns the seed, with which the calibration can be repeated. */
    public long seed() {
        return seed;
    }

    @Override
    public String toString() {
        List<String> failures = failures();
        StringBuilder text = new StringBuilder(String.format(
                Locale.ROOT,
                "%s: %d of %d variables failed in %d simulations (seed %d; false alarms at most %.0f%%).",
                failures.isEmpty() ? "Calibrated" : "NOT CALIBRATED",
                failures.size(),
                tests.size(),
                simulations,
                seed,
                100 * FALSE_ALARM_RATE));
        failures.stream()
                .limit(MOST_SHOWN)
                .forEach(name -> text.append(String.format(
                        Locale.ROOT,
                        "\n- The posterior of %s is %s (p = %.1e).",
                        name,
                        get(name).symptom(),
                        get(name).pValue())));
        if (troubledFits > 0) {
            text.append("\n- Warning: ")
                    .append(troubledFits)
                    .append(" of the fits had divergences or mixed too slowly.");
        }
        return text.toString();
    }
}
