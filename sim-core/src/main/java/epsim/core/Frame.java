package epsim.core;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One frame of a simulated stack. Two frames are equal if their functions and files are.
 *
 * @param step in a frame of the application, the scenario's step that it was in
 */
public record Frame(String function, String file, Optional<ScenarioStep> step) {
    /** The {@code file} of the application's own frames. */
    public static final String SCENARIO = "scenario";

    public Frame(String function, String file) {
        this(function, file, Optional.empty());
    }

    /** Whether it is the application's and not a library's. */
    public boolean isApplication() {
        return file.equals(SCENARIO);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Frame frame && function.equals(frame.function) && file.equals(frame.file);
    }

    @Override
    public int hashCode() {
        return 31 * function.hashCode() + file.hashCode();
    }
}
