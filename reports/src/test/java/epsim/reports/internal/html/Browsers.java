package epsim.reports.internal.html;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.base.Splitter;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.logging.Level;
import org.openqa.selenium.Capabilities;
import org.openqa.selenium.ImmutableCapabilities;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.logging.LoggingPreferences;
import org.openqa.selenium.net.PortProber;
import org.openqa.selenium.remote.RemoteWebDriver;

/**
 * Starts browsers from PATH, and skips the calling tests if one is missing. They resolve no host names. Selenium
 * gets the address of a driver that is already running, so its manager, which downloads and reports, never starts.
 */
final class Browsers {
    private static final Optional<File> CHROMIUM = onPath("chromium").or(() -> onPath("chromium-browser"));
    private static final Optional<File> CHROMEDRIVER = onPath("chromedriver");

    private Browsers() {}

    static void assumeChromium() {
        assumeTrue(CHROMIUM.isPresent() && CHROMEDRIVER.isPresent(), "chromium and chromedriver are not both on PATH");
    }

    static Browser chromium() throws IOException {
        Path folder = Files.createTempDirectory("epsim-chromium");
        ChromeOptions options = new ChromeOptions()
                .setBinary(CHROMIUM.orElseThrow())
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--no-proxy-server",
                        "--host-resolver-rules=MAP * ~NOTFOUND",
                        "--user-data-dir=" + folder.resolve("profile"));
        // Chromium refuses to start as root with its sandbox on.
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        options.setExperimentalOption("prefs", Map.of("download.default_directory", downloads(folder)));
        LoggingPreferences logging = new LoggingPreferences();
        logging.enable(LogType.BROWSER, Level.ALL);
        options.setCapability(ChromeOptions.LOGGING_PREFS, logging);
        ChromeDriverService service = new ChromeDriverService.Builder()
                .usingDriverExecutable(CHROMEDRIVER.orElseThrow())
                .usingAnyFreePort()
                .build();
        service.start();
        return connect(folder, service.getUrl(), options, service::stop);
    }

    static Browser firefox() throws IOException {
        Optional<File> firefox = onPath("firefox-esr").or(() -> onPath("firefox"));
        Optional<File> geckodriver = onPath("geckodriver");
        assumeTrue(firefox.isPresent() && geckodriver.isPresent(), "firefox and geckodriver are not both on PATH");
        Path folder = Files.createTempDirectory("epsim-firefox");
        Map<String, Object> preferences = Map.of(
                "network.dns.disabled", true,
                "network.proxy.type", 0,
                "network.captive-portal-service.enabled", false,
                "network.connectivity-service.enabled", false,
                "browser.download.folderList", 2,
                "browser.download.dir", downloads(folder),
                "browser.download.alwaysOpenPanel", false);
        Capabilities options = new ImmutableCapabilities(
                "moz:firefoxOptions",
                Map.of("binary", firefox.get().getPath(), "args", List.of("-headless"), "prefs", preferences));
        int port = PortProber.findFreePort();
        Process driver = new ProcessBuilder(
                        geckodriver.get().getPath(), "--port=" + port, "--websocket-port=0", "--profile-root=" + folder)
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("geckodriver.log").toFile())
                .start();
        return connect(folder, listening(port, driver), options, driver::destroy);
    }

    private static URL listening(int port, Process driver) throws IOException {
        try {
            PortProber.waitForPortUp(port, 60, TimeUnit.SECONDS);
            return URI.create("http://127.0.0.1:" + port).toURL();
        } catch (RuntimeException e) {
            driver.destroy();
            throw e;
        }
    }

    private static Browser connect(Path folder, URL driver, Capabilities options, Runnable stopDriver) {
        try {
            return new Browser(folder, new RemoteWebDriver(driver, options, false), stopDriver);
        } catch (RuntimeException e) {
            stopDriver.run();
            throw e;
        }
    }

    private static String downloads(Path folder) throws IOException {
        return Files.createDirectories(folder.resolve(Browser.DOWNLOADS)).toString();
    }

    private static Optional<File> onPath(String program) {
        return Splitter.on(File.pathSeparatorChar)
                .splitToStream(System.getenv().getOrDefault("PATH", ""))
                .map(folder -> new File(folder, program))
                .filter(File::canExecute)
                .findFirst();
    }
}
