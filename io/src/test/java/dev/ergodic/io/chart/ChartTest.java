package dev.ergodic.io.chart;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;

class ChartTest {
    private static List<String> texts(Picture picture) throws Exception {
        NodeList nodes = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new InputSource(new StringReader(picture.svg())))
                .getElementsByTagName("text");
        return IntStream.range(0, nodes.getLength())
                .mapToObj(i -> nodes.item(i).getTextContent())
                .toList();
    }

    @Test
    void savesMeasurementsAgainstTheory(@TempDir Path folder) throws Exception {
        double[] dimensions = {1, 2, 4, 8, 16, 32};
        double[] rates = {0.67, 0.44, 0.2, 0.039, 0.0015, 0};
        Chart chart = Chart.of("Rejection sampling", "dimension", "acceptance rate")
                .logY()
                .add(Series.points("measured", dimensions, rates))
                .add(Series.curve("theory", d -> Math.pow(1.5, -d)));
        chart.save(folder.resolve("rejection.svg"));

        assertThat(folder.resolve("rejection.svg")).content(UTF_8).isEqualTo(chart.svg());
        assertThat(texts(chart))
                .contains("Rejection sampling", "dimension", "acceptance rate", "measured", "theory", "30");
        assertThatThrownBy(() -> chart.save(folder.resolve("a.jpg"))).hasMessageContaining(".svg or .png");
    }

    @Test
    void aPointIsDrawnWhereItsValueIs() throws IOException {
        // On a log axis from 1 to 100, 10 is halfway: both charts have the dot in the same place.
        Chart frame = Chart.of("", "", "").yRange(0, 2);
        double[] middle = centreOfRed(frame.xRange(0, 2).add(dot(1, 1)));
        assertThat(centreOfRed(frame.logX().xRange(1, 100).add(dot(10, 1)))).containsExactly(middle, within(0.5));
        double[] upRight = centreOfRed(frame.xRange(0, 2).add(dot(1.5, 1.5)));
        assertThat(upRight[0]).isGreaterThan(middle[0] + 200);
        assertThat(upRight[1]).isLessThan(middle[1] - 100);
    }

    private static Series dot(double x, double y) {
        return Series.points("", new double[] {x}, new double[] {y}).color(Series.RED);
    }

    private static double[] centreOfRed(Chart chart) throws IOException {
        BufferedImage image = ImageIO.read(new ByteArrayInputStream(chart.png()));
        int width = image.getWidth();
        int[] red = IntStream.range(0, width * image.getHeight())
                .filter(i -> (image.getRGB(i % width, i / width) & 0xffffff) == Series.RED)
                .toArray();
        return new double[] {
            Arrays.stream(red).map(i -> i % width).average().orElseThrow(),
            Arrays.stream(red).map(i -> i / width).average().orElseThrow()
        };
    }

    @Test
    void labelsStayText() throws Exception {
        String label = "</svg><script>\"a\"&";
        Chart chart = Chart.of(label, label, "bell\u0007").add(Series.horizontal(label, 1));
        assertThat(chart.svg()).doesNotContain("<script");
        assertThat(texts(chart)).contains(label, "bell ");
    }

    @Test
    void aHistogramIsADensityEvenWhenItsRangeCutsValuesOff() {
        double[] values = {0.1, 0.2, 0.7, 5};
        assertThat(Series.histogram("", values, 0, 1, 2).shape.y()).containsExactly(1, 0.5);
        Series counts = Series.histogram("", new double[] {1, 2, 2, 3}, new double[] {2, 1, 1, 4});
        assertThat(counts.shape.x()).containsExactly(0.5, 1.5, 2.5, 3.5);
        assertThat(counts.shape.y()).containsExactly(0.25, 0.25, 0.5);
    }

    @Test
    void anyNumbersGiveDistinctTicksAndFiniteCoordinates() {
        Random random = new Random(1);
        double[] odd = {0, Double.NaN, Double.POSITIVE_INFINITY, -1, 1e308, -1e308, Double.MIN_VALUE};
        for (int trial = 0; trial < 300; trial++) {
            double centre = random.nextGaussian() * Math.pow(10, random.nextInt(40) - 20);
            double spread = trial % 7 == 0 ? 0 : Math.pow(10, random.nextInt(40) - 20);
            double[] values = random.doubles(random.nextInt(6))
                    .map(u -> u < 0.15 ? odd[random.nextInt(odd.length)] : centre + spread * u)
                    .toArray();
            Chart chart = Chart.of("", "x", "y")
                    .add(Series.connected("a", values, values))
                    .add(Series.histogram("b", values));
            Chart scaled = trial % 2 == 0 ? chart.logX().logY() : chart;
            assertThat(scaled.svg()).doesNotContain("NaN", "Infinity");
            assertThat(new AxisScale(scaled.x, Arrays.stream(values), false).ticks(6))
                    .as(Arrays.toString(values))
                    .extracting(AxisScale.Tick::label)
                    .hasSizeBetween(2, 9)
                    .doesNotHaveDuplicates();
        }
    }

    @Test
    void aLongLineStaysSmallAndKeepsItsSpike() {
        double[] x = IntStream.range(0, 200_000).asDoubleStream().toArray();
        double[] y = new Random(1).doubles(x.length).toArray();
        Chart frame = Chart.of("", "x", "y").yRange(0, 10);
        String calm = frame.add(Series.line("", x, y)).svg();
        y[123_456] = 9;
        assertThat(frame.add(Series.line("", x, y)).svg())
                .hasSizeLessThan(30_000)
                .isNotEqualTo(calm);
    }
}
