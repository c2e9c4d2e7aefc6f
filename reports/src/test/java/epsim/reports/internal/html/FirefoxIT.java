package epsim.reports.internal.html;

import java.io.IOException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("deep")
class FirefoxIT {
    @Test
    void aReaderTakesTheFilesAndSharesAPlace() throws IOException {
        try (Browser browser = Browsers.firefox()) {
            browser.resize(1366, 650);
            MainPath.walk(browser);
        }
    }
}
