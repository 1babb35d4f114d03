package dev.ergodic.examples.tour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import org.assertj.core.data.Offset;

/**
 * Runs experiments for their tests, on the seed of the default page or on {@code -Dtour.seed}. The reference values are
 * exact, or come from an independent implementation. Each bound lies about 4.5 standard deviations or more from its
 * value, so a test fails by chance at a rate of the order of 1e-4.
 */
final class Experiments {
    private Experiments() {}

    static List<Table> tables(Chapter chapter) {
        return chapter.run(Long.getLong("tour.seed", 1)).tables();
    }

    /** Compares a column, from one of its rows on, with reference values. */
    static void assertWithinPercent(Table table, String header, int firstRow, double percent, double... expected) {
        for (int i = 0; i < expected.length; i++) {
            assertThat(table.column(header)[firstRow + i])
                    .as("%s, row %d", header, firstRow + i)
                    .isCloseTo(expected[i], withinPercentage(percent));
        }
    }

    static void assertWithin(Table table, String header, double tolerance, double... expected) {
        assertThat(table.column(header)).as(header).containsExactly(expected, Offset.offset(tolerance));
    }
}
