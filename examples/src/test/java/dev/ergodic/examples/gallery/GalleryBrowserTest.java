package dev.ergodic.examples.gallery;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ergodic.core.LogDensity;
import dev.ergodic.examples.Bactrian;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;

@Tag("slow")
class GalleryBrowserTest {
    private static final String MARKUP = "<b>Mine</b>";
    private static GalleryServer server;
    private static ChromeDriver browser;

    @BeforeAll
    static void start() throws IOException {
        Exhibit mine = Exhibit.of("Mine", LogDensity.class, _ -> new Bactrian()).about(MARKUP, MARKUP);
        server = Gallery.standard().with(mine).serve(0);
        browser = Chromium.start();
    }

    @AfterAll
    static void stop() {
        server.close();
        if (browser != null) {
            browser.quit();
        }
    }

    @Test
    void aVisitorPicksASamplerPlaysAndSeesDrawsArrive() {
        open("");
        browser.manage().logs().get("browser");
        choose("sampler", "Nuts");
        choose("target", "donut");
        assertThat(inked("draws")).isZero();
        find("speed").sendKeys(Keys.END);
        find("play").click();
        await(() -> draws() >= 1000);
        find("play").click();
        find("step").click();
        awaitRest();
        int paused = draws();
        find("step").click();
        await(() -> draws() == paused + 1);

        assertThat(inked("draws")).isGreaterThan(1000);
        assertThat(find("legend").getText()).contains("trajectory");
        assertThat(find("acceptance").getText()).endsWith("%");
        assertThat(Double.parseDouble(find("ess").getText().replace(",", ""))).isPositive();
        assertThat(Double.parseDouble(find("error").getText())).isBetween(0.0, 0.5);
        assertThat(browser.getCurrentUrl()).endsWith("?sampler=Nuts&target=donut");
        assertThat(browser.manage().logs().get("browser").getAll()).isEmpty();
        assertThat((List<?>) browser.executeScript("return performance.getEntriesByType('resource').map(r => r.name)"))
                .isNotEmpty()
                .allSatisfy(name ->
                        assertThat((String) name).startsWith(server.address().toString()));
    }

    @Test
    void aSliderRestartsTheRunAndNoisyTargetsSaySo() {
        open("?sampler=Sgld&target=standard");
        assertThat(find("scene").getText()).isEqualTo("SGLD on standard, with noisy gradients");
        find("step").click();
        await(() -> draws() == 1);
        find("setting-noise").sendKeys(Keys.END);
        await(() -> draws() == 0);
        assertThat(browser.getCurrentUrl()).endsWith("&noise=20");
    }

    @Test
    void aBadAddressIsExplainedAndTextStaysText() {
        browser.get(server.address() + "?sampler=Hmc&target=banana&stepSize=%3Ci%3E");
        await(() -> find("failure").isDisplayed());
        assertThat(find("failure").getText()).isEqualTo("stepSize must be a number from 0.005 to 5, but is \"<i>\"");
        choose("sampler", "Mine");
        assertThat(find("failure").isDisplayed()).isFalse();
        assertThat(find("about").getText()).isEqualTo(MARKUP);
    }

    private static void open(String query) {
        browser.get(server.address() + query);
        awaitReady();
    }

    private static void choose(String menu, String value) {
        find(menu).findElement(By.cssSelector("[value='" + value + "']")).click();
        awaitReady();
    }

    private static void awaitReady() {
        await(() -> find("phase").getText().equals("ready"));
    }

    private static void awaitRest() {
        await(() -> find("stage").getDomAttribute("aria-busy").equals("false"));
    }

    private static WebElement find(String id) {
        return browser.findElement(By.id(id));
    }

    private static int draws() {
        return Integer.parseInt(find("count").getText().replace(",", ""));
    }

    private static long inked(String canvas) {
        return (Long) browser.executeScript("""
                const {width, height} = arguments[0];
                return arguments[0].getContext('2d').getImageData(0, 0, width, height).data
                    .filter((value, i) => i % 4 === 3 && value > 0).length""", find(canvas));
    }

    private static void await(BooleanSupplier condition) {
        for (int tries = 0; !condition.getAsBoolean(); tries++) {
            assertThat(tries)
                    .as(() -> find("phase").getText() + " " + find("failure").getText())
                    .isLessThan(600);
            LockSupport.parkNanos(Duration.ofMillis(50).toNanos());
        }
    }
}
