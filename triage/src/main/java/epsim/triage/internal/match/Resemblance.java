package epsim.triage.internal.match;

import epsim.triage.internal.logs.Incident;
import epsim.triage.internal.logs.LoggedStack;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * An incident of the log that resembles a failure of the simulator.
 *
 * @param stacks the stack that makes the match, then those that support it
 * @param doubt why it is no more than a resemblance; empty if it is strong
 * @param weight orders evidence of the same strength
 */
record Resemblance(
        Incident incident, KnownFailure failure, List<SharedFrames> stacks, Optional<Doubt> doubt, int weight) {
    static final Comparator<Resemblance> WEAKEST_FIRST =
            Comparator.comparing(Resemblance::isStrong).thenComparingInt(Resemblance::weight);

    Resemblance {
        stacks = List.copyOf(stacks);
    }

    boolean isStrong() {
        return doubt.isEmpty();
    }

    Resemblance doubted(Doubt reason) {
        return new Resemblance(incident, failure, stacks, doubt.or(() -> Optional.of(reason)), weight);
    }

    /** The frames of a stack of the log that the simulator's stack has too. */
    record SharedFrames(LoggedStack stack, List<String> functions) {
        SharedFrames {
            functions = List.copyOf(functions);
        }
    }

    /** What keeps evidence from being strong. */
    enum Doubt {
        OTHER_CALLERS("only the failing function is the same"),
        OTHER_SITE("the callers are the same, but not the failing function"),
        OTHER_SYMPTOM("the place is the same, but the log shows another kind of failure"),
        ORDINARY_POLLING("a healthy program polls in the same place"),
        ONE_SIDE("the log lacks the other thread's stack"),
        FREE_ONLY("only the place of the free is the same"),
        ALREADY_FIXED("the release that ran already has the fix"),
        BETTER_MATCH("another bug fits this stack better");

        private final String reason;

        Doubt(String reason) {
            this.reason = reason;
        }

        String reason() {
            return reason;
        }
    }
}
