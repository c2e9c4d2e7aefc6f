package epsim.triage.internal.logs;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/**
 * The stacks in a log.
 *
 * @param incidents the distinct ones, in the log's order
 * @param omitted how many were passed over, in the middle of a log with too many to keep
 */
public record CrashLog(List<Incident> incidents, long omitted) {
    public CrashLog {
        incidents = List.copyOf(incidents);
    }

    /** Reads to the end of the stream and leaves it open. Any bytes are acceptable. */
    public static CrashLog read(InputStream bytes) throws IOException {
        DistinctIncidents distinct = new DistinctIncidents();
        Assembler assembler = new Assembler(distinct::add);
        Unwrapper unwrapper = new Unwrapper(assembler);
        Lines lines = new Lines(Encoding.decode(bytes));
        for (String line = lines.next(); line != null; line = lines.next()) {
            Passage.split(lines.number(), line).forEach(unwrapper::accept);
        }
        unwrapper.flush();
        assembler.finish();
        return distinct.toLog();
    }

    /** The stacks of all incidents. */
    public List<LoggedStack> stacks() {
        return incidents.stream()
                .flatMap(incident -> incident.stacks().stream())
                .toList();
    }
}
