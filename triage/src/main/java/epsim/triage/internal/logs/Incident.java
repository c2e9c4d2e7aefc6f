package epsim.triage.internal.logs;

import java.util.List;
import java.util.Optional;

/**
 * Stacks that a tool printed together, such as the access, free and allocation of one ASan report.
 *
 * @param symptom what the tool said had happened; a debugger's sample of a live process has none
 * @param stacks at least one
 * @param times how often the log has it, as when every rank of a job dies the same way
 */
public record Incident(Optional<Symptom> symptom, List<LoggedStack> stacks, long times) {
    public Incident {
        stacks = List.copyOf(stacks);
    }

    /** The line of its first frame. */
    public long line() {
        return stacks.get(0).line();
    }
}
