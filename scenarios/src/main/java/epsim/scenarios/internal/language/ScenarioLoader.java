package epsim.scenarios.internal.language;

import epsim.models.internal.catalogue.Providers;
import java.nio.file.Path;

/** Reads and checks scenarios. Every method throws {@link ScenarioException} for bad input, and nothing else. */
@SuppressWarnings("DoNotCallSuggester")
public final class ScenarioLoader {
    private final Providers providers;

    /** A loader for scenarios that name one of these providers. */
    public ScenarioLoader(Providers providers) {
        this.providers = providers;
    }

    public Scenario load(Path file) {
        throw new UnsupportedOperationException(file + " " + providers.all());
    }

    /** Reads a file's bytes, in UTF-8 or UTF-16. {@code file} is its name in errors. */
    public Scenario load(String file, byte[] bytes) {
        throw new UnsupportedOperationException();
    }

    public Scenario load(String file, String text) {
        throw new UnsupportedOperationException();
    }

    /**
     * The same application on the provider of this name. What belongs to the old one is left behind: version, fixes,
     * expectations, and the settings and listed faults that the new one does not have.
     */
    public Scenario move(Scenario scenario, String provider) {
        throw new UnsupportedOperationException();
    }
}
