package epsim.scenarios.internal.language;

import epsim.core.Finding;
import java.util.List;
import java.util.Optional;

/** An entry of {@code expect}. */
public sealed interface Expectation {
    /** Fix ids or commits. With all of them in the build, this is no longer expected; if empty, it always is. */
    List<String> unlessFixed();

    /**
     * A finding.
     *
     * @param stack functions of its stack, innermost first, with gaps allowed
     * @param message a part of its message
     */
    record Failure(Finding.Kind kind, List<String> stack, Optional<String> message, List<String> unlessFixed)
            implements Expectation {
        public Failure {
            stack = List.copyOf(stack);
            unlessFixed = List.copyOf(unlessFixed);
        }
    }

    /** A run in which the program ends itself, for a reason that contains this text. */
    record Exit(String reason, List<String> unlessFixed) implements Expectation {
        public Exit {
            unlessFixed = List.copyOf(unlessFixed);
        }
    }
}
