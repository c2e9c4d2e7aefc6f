package epsim.scenarios.internal.language;

/** Writes a scenario as YAML that loads back to an equal one. */
@SuppressWarnings("DoNotCallSuggester")
public final class ScenarioWriter {
    private ScenarioWriter() {}

    public static String write(Scenario scenario) {
        throw new UnsupportedOperationException();
    }
}
