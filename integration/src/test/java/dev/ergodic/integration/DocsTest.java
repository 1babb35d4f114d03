package dev.ergodic.integration;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Keeps the manual true: its code comes from programs that the build compiles and runs, and its links lead somewhere. */
class DocsTest {
    private static final Path ROOT = Path.of("..").toAbsolutePath().normalize();
    private static final Pattern JAVA_BLOCK = Pattern.compile("```java\\R(.*?)```", Pattern.DOTALL);
    private static final Pattern LOCAL_LINK = Pattern.compile("]\\((?!https?:|#)([^)#]+)[^)]*\\)");

    static List<Path> pages() throws IOException {
        return files(".md");
    }

    private static List<Path> files(String ending) throws IOException {
        try (Stream<Path> all = Files.walk(ROOT)) {
            return all.map(ROOT::relativize)
                    .filter(path ->
                            path.toString().endsWith(ending) && !path.toString().matches(".*\\btarget\\b.*"))
                    .sorted()
                    .toList();
        }
    }

    private static List<String> matches(Pattern pattern, Path page) throws IOException {
        return pattern.matcher(Files.readString(ROOT.resolve(page)))
                .results()
                .map((MatchResult match) -> match.group(1))
                .toList();
    }

    /** Comments and layout may differ between a page and its source. */
    private static String bare(String code) {
        return code.replaceAll("(?s)/\\*.*?\\*/", "")
                .replaceAll("(?m)(?<!:)//.*$", "")
                .replaceAll("\\s+", "");
    }

    @Test
    void everyJavaSampleIsAnExcerptOfCompiledCode() throws IOException {
        StringBuilder sources = new StringBuilder();
        for (Path source : files(".java")) {
            sources.append(bare(Files.readString(ROOT.resolve(source))));
        }
        List<String> strays = new ArrayList<>();
        int paragraphs = 0;
        for (Path page : pages()) {
            for (String block : matches(JAVA_BLOCK, page)) {
                for (String paragraph : block.split("\\R\\s*\\R")) {
                    paragraphs++;
                    if (sources.indexOf(bare(paragraph)) < 0) {
                        strays.add(page + ": "
                                + paragraph.strip().lines().findFirst().orElse(""));
                    }
                }
            }
        }
        assertThat(paragraphs).isPositive();
        assertThat(strays).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("pages")
    void everyLocalLinkLeadsSomewhere(Path page) throws IOException {
        assertThat(matches(LOCAL_LINK, page))
                .allSatisfy(link ->
                        assertThat(ROOT.resolve(page).resolveSibling(link)).exists());
    }

    @Test
    void theReadmeListsEveryPage() throws IOException {
        assertThat(matches(LOCAL_LINK, Path.of("README.md")).stream().map(Path::of))
                .containsAll(
                        pages().stream().filter(page -> page.startsWith("docs")).toList());
    }
}
