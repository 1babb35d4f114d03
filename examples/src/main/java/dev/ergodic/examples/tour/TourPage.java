package dev.ergodic.examples.tour;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.samskivert.mustache.Mustache;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** The tour as one HTML page, with no script and no requests. */
final class TourPage {
    private final long seed;
    private final List<Map<String, Object>> chapters = new ArrayList<>();

    TourPage(long seed) {
        this.seed = seed;
    }

    void add(Chapter chapter, Findings findings) {
        chapters.add(Map.of(
                "id", chapter.id(),
                "heading", chapter.heading(),
                "problem", chapter.problem(),
                "sampler", chapter.sampler(),
                "target", chapter.target(),
                "gallery", chapter.galleryAddress(),
                "svg", findings.picture().svg(),
                "caption", findings.caption(),
                "tables", findings.tables().stream().map(TourPage::describe).toList()));
    }

    String html() throws IOException {
        try (InputStream template = Objects.requireNonNull(TourPage.class.getResourceAsStream("tour.mustache"))) {
            return Mustache.compiler()
                    .compile(new String(template.readAllBytes(), UTF_8))
                    .execute(Map.of("seed", seed, "chapters", chapters));
        }
    }

    private static Map<String, Object> describe(Table table) {
        List<List<String>> rows = table.cells().stream()
                .map(row -> row.stream().map(TourPage::format).toList())
                .toList();
        return Map.of("name", table.name(), "title", table.caption(), "headers", table.headers(), "rows", rows);
    }

    /** Shows a measurement to four significant digits, and a count or label as it is. */
    static String format(Object cell) {
        if (!(cell instanceof Double value)) {
            return cell.toString();
        }
        if (!Double.isFinite(value)) {
            return value.isNaN() ? "" : "∞";
        }
        boolean plain = value == 0 || (Math.abs(value) >= 1e-4 && Math.abs(value) < 1e6);
        BigDecimal exact = BigDecimal.valueOf(value).stripTrailingZeros();
        String text =
                plain ? exact.round(new MathContext(4)).toPlainString() : String.format(Locale.ROOT, "%.2e", value);
        return text.replace('-', '−');
    }
}
