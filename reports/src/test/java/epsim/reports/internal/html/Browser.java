package epsim.reports.internal.html;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.common.util.concurrent.Uninterruptibles;
import epsim.reports.internal.result.ScenarioResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.openqa.selenium.By;
import org.openqa.selenium.Dimension;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebDriver;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.remote.RemoteWebDriver;

/** A headless browser that opens local files only, in a window of a laptop's size. {@link Browsers} starts one. */
final class Browser implements AutoCloseable {
    static final String SELECTED = ".row[aria-selected=true] .text";
    static final String DOWNLOADS = "downloads";
    private static final int MOST_POLLS = 1200;

    private final Path folder;
    private final RemoteWebDriver driver;
    private final Runnable stopDriver;
    private int pages;

    Browser(Path folder, RemoteWebDriver driver, Runnable stopDriver) {
        this.folder = folder;
        this.driver = driver;
        this.stopDriver = stopDriver;
    }

    void open(ScenarioResult result) throws IOException {
        open(HtmlReport.ofScenarios(List.of(result)));
    }

    void open(String page) throws IOException {
        driver.get(Files.writeString(folder.resolve(pages++ + ".html"), page)
                .toUri()
                .toString());
    }

    /** Opens an address afresh, as somebody does who was sent it. */
    void follow(String address) {
        driver.get("about:blank");
        driver.get(address);
    }

    String address() {
        return String.valueOf(driver.getCurrentUrl());
    }

    /** The page pauses between changes of its address. Its timer is older than this one, so it has fired by then. */
    void awaitAddressOfChosenRow() {
        driver.executeAsyncScript("setTimeout(arguments[0], 100)");
    }

    WebDriver.Navigation navigate() {
        return driver.navigate();
    }

    /** Gives the page this much room, whatever the window's frame takes. */
    void resize(int width, int height) {
        Dimension window = driver.manage().window().getSize();
        driver.manage()
                .window()
                .setSize(new Dimension(
                        window.width + width - number("innerWidth"), window.height + height - number("innerHeight")));
        await("the new size", () -> number("innerWidth") == width && number("innerHeight") == height);
    }

    void click(String selector) {
        element(selector).click();
    }

    void press(CharSequence... keys) {
        actions().sendKeys(keys).perform();
    }

    Actions actions() {
        return new Actions(driver);
    }

    WebElement element(String selector) {
        return driver.findElement(By.cssSelector(selector));
    }

    String text(String selector) {
        return element(selector).getText();
    }

    /** The text of each element that matches. */
    List<String> texts(String selector) {
        Object texts = evaluate("[...document.querySelectorAll(arguments[0])].map(e => e.textContent)", selector);
        return ((List<?>) texts).stream().map(String::valueOf).toList();
    }

    Object evaluate(String expression, Object... arguments) {
        return driver.executeScript("return " + expression, arguments);
    }

    int number(String expression) {
        return ((Number) evaluate(expression)).intValue();
    }

    /** Whether a reader sees the middle of the element without scrolling. */
    boolean isInSight(String selector) {
        return Boolean.TRUE.equals(evaluate("""
                [...document.querySelectorAll(arguments[0])].slice(0, 1).some((element) => {
                  const { x, y, width, height } = element.getBoundingClientRect();
                  return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
                })""", selector));
    }

    /** Clicks, and returns the content of the file of this name that the browser then saves. */
    String download(String selector, String name) throws IOException {
        Path file = folder.resolve(DOWNLOADS).resolve(name);
        click(selector);
        await(name, () -> file.toFile().length() > 0);
        return Files.readString(file);
    }

    /** What a paste gives. */
    String clipboard() {
        evaluate("document.body.appendChild(document.createElement('textarea')).focus()");
        actions().keyDown(Keys.CONTROL).sendKeys("v").keyUp(Keys.CONTROL).perform();
        String pasted = String.valueOf(element("textarea").getDomProperty("value"));
        evaluate("document.querySelector('textarea').remove()");
        return pasted;
    }

    /** Waits for what a browser does in its own time. */
    void await(String what, BooleanSupplier condition) {
        for (int polls = 0; polls < MOST_POLLS && !condition.getAsBoolean(); polls++) {
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(25));
        }
        assertThat(condition.getAsBoolean()).as(what).isTrue();
    }

    /** What was written to Chromium's console since the last call. */
    List<String> console() {
        return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
                .map(LogEntry::getMessage)
                .toList();
    }

    @Override
    public void close() throws IOException {
        try {
            driver.quit();
        } finally {
            stopDriver.run();
            MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
        }
    }
}
