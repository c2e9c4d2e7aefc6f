package epsim.triage.internal.match;

import epsim.triage.internal.logs.Incident;
import epsim.triage.internal.logs.LoggedStack;
import epsim.triage.internal.logs.LoggedStack.Role;
import epsim.triage.internal.logs.Symptom;
import epsim.triage.internal.logs.Symptom.Family;
import epsim.triage.internal.match.Likeness.Grade;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** An incident of a log, made ready for comparison. */
record Observed(Incident incident, Optional<Family> family, List<Stack> stacks) {
    static Observed of(Incident incident) {
        List<Stack> stacks = incident.stacks().stream().map(Stack::of).toList();
        return new Observed(incident, incident.symptom().map(Symptom::family).or(stacks.get(0)::family), stacks);
    }

    /** What the tool said had happened, or else what the frames say. */
    String symptom() {
        return incident.symptom().map(Symptom::text).orElseGet(stacks.get(0)::symptom);
    }

    Stream<Stack> stacks(Role role) {
        return stacks.stream().filter(stack -> stack.logged().role() == role);
    }

    /** The stacks of threads, as opposed to the history of a block. */
    Stream<Stack> threads() {
        return Stream.concat(stacks(Role.FAILURE), stacks(Role.RELATED));
    }

    /**
     * One of its stacks.
     *
     * @param readings the frames below any reporters; for typed names, in both directions
     */
    record Stack(LoggedStack logged, CallChain handler, List<CallChain> readings) {
        static Stack of(LoggedStack logged) {
            CallChain whole = CallChain.of(logged.functions());
            CallChain below = whole.belowReporters();
            return logged.bareNames()
                    ? new Stack(
                            logged,
                            CallChain.of(List.of()),
                            List.of(below, whole.reversed().belowReporters()))
                    : new Stack(logged, whole.handler(), List.of(below));
        }

        Likeness like(CallChain known) {
            // Every crash under a handler has the handler's frames, so being merely near them says nothing.
            Stream<Likeness> inHandler =
                    Stream.of(Likeness.of(handler, known)).filter(likeness -> likeness.grade() == Grade.SAME);
            return Stream.concat(readings.stream().map(reading -> Likeness.of(reading, known)), inHandler)
                    .max(Comparator.comparing(Likeness::grade).thenComparingInt(Likeness::weight))
                    .orElseThrow();
        }

        /** The frames from the one that failed outwards, without those of the handler above it. */
        List<String> fromSite() {
            List<String> all = logged.functions();
            int hidden = handler.calls().size();
            return hidden < all.size() ? all.subList(hidden, all.size()) : all;
        }

        boolean aborted() {
            return reports("abort") || reports("assert_fail") || reports("ucs_fatal_error");
        }

        private boolean reports(String reporter) {
            return handler.calls().stream().anyMatch(call -> call.key().startsWith(reporter));
        }

        private String symptom() {
            if (reports("assert_fail") || reports("ucs_fatal_error")) {
                return "failed assertion";
            }
            if (reports("malloc_printerr")) {
                return "heap corruption";
            }
            return aborted()
                    ? "abort"
                    : family().map(family -> family == Family.CRASH ? "fatal signal" : "waiting")
                            .orElse("no failure reported");
        }

        /** What the frames themselves say happened. */
        private Optional<Family> family() {
            if (handler.has(ClassifiedFrame.Sort.REPORTER)) {
                return Optional.of(Family.CRASH);
            }
            boolean waits = readings.get(0).top().stream().anyMatch(call -> call.sort() == ClassifiedFrame.Sort.WAIT);
            return waits ? Optional.of(Family.STUCK) : Optional.empty();
        }
    }
}
