package epsim.scenarios.internal.language;

import epsim.core.Finding;
import epsim.core.Frame;
import epsim.core.Outcome;
import java.util.List;
import java.util.Optional;

/** An entry of {@code expect}. */
public sealed interface Expectation {
    /** Fix ids or commits. With all of them in the build, this is no longer expected; if empty, it always is. */
    List<String> unlessFixed();

    /** Whether a run shows what this entry describes. */
    boolean isShownBy(Outcome outcome);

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

        @Override
        public boolean isShownBy(Outcome outcome) {
            return outcome.findings().stream().anyMatch(this::matches);
        }

        public boolean matches(Finding finding) {
            int found = 0;
            for (Frame frame : finding.stack()) {
                if (found < stack.size() && stack.get(found).equals(frame.function())) {
                    found++;
                }
            }
            return kind == finding.kind()
                    && found == stack.size()
                    && message.map(finding.message()::contains).orElse(true);
        }
    }

    /** A run in which the program ends itself, for a reason that contains this text. */
    record Exit(String reason, List<String> unlessFixed) implements Expectation {
        public Exit {
            unlessFixed = List.copyOf(unlessFixed);
        }

        @Override
        public boolean isShownBy(Outcome outcome) {
            return outcome.exitReason().filter(this::matches).isPresent();
        }

        public boolean matches(String actualReason) {
            return actualReason.contains(reason);
        }
    }
}
