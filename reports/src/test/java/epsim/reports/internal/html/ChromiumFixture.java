package epsim.reports.internal.html;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/** One Chromium for all tests. Each starts at a laptop's size, and must leave the console silent. */
@ExtendWith(ChromiumFixture.SharedBrowser.class)
abstract class ChromiumFixture {
    Browser browser;

    @BeforeAll
    static void needsChromium() {
        Browsers.assumeChromium();
    }

    @BeforeEach
    void useALaptop(Browser shared) {
        browser = shared;
        browser.resize(1366, 650);
    }

    @AfterEach
    void consoleIsSilent() {
        assertThat(browser.console()).isEmpty();
    }

    /** JUnit closes what its root store holds after the last test. */
    static final class SharedBrowser implements ParameterResolver {
        @Override
        public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
            return parameter.getParameter().getType() == Browser.class;
        }

        @Override
        public Browser resolveParameter(ParameterContext parameter, ExtensionContext context) {
            return context.getRoot()
                    .getStore(ExtensionContext.Namespace.GLOBAL)
                    .getOrComputeIfAbsent(Browser.class, unused -> start(), Browser.class);
        }

        private static Browser start() {
            try {
                return Browsers.chromium();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
