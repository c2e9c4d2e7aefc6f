package epsim.reports.internal.result;

import epsim.core.BrokenInvariant;
import epsim.core.Finding;
import epsim.core.internal.trace.Trace;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * A kind of failure in one place, and how to see it again.
 *
 * @param finding with names and all stacks, from the run of {@code seed} if there is one
 * @param brokenInvariant the first in that run
 * @param count the runs that had it
 * @param seed the lowest seed that has it; a proof and a saved failure have none
 * @param trace a run that has it
 * @param replayFile where that run is saved
 * @param replayCommand a shell command that shows that run; empty if there is none
 * @param attachments the files that make the run of {@code trace} again, whether or not they were saved
 * @param shrinkCommand if it was saved as it was found, a shell command that shrinks it
 */
public record CountedFinding(
        Finding finding,
        Optional<BrokenInvariant> brokenInvariant,
        long count,
        OptionalLong seed,
        Trace trace,
        Optional<Path> replayFile,
        String replayCommand,
        List<Attachment> attachments,
        Optional<String> shrinkCommand) {

    public CountedFinding {
        attachments = List.copyOf(attachments);
    }

    /** One that carries no files. */
    public CountedFinding(
            Finding finding,
            Optional<BrokenInvariant> brokenInvariant,
            long count,
            OptionalLong seed,
            Trace trace,
            Optional<Path> replayFile,
            String replayCommand) {
        this(finding, brokenInvariant, count, seed, trace, replayFile, replayCommand, List.of(), Optional.empty());
    }

    /** Joins the findings that have the same kind and stack. Each keeps the place of its first. */
    public static List<CountedFinding> bySignature(List<CountedFinding> findings) {
        Map<Finding.Signature, CountedFinding> joined = new LinkedHashMap<>();
        findings.forEach(counted -> joined.merge(counted.signature(), counted, CountedFinding::plus));
        return List.copyOf(joined.values());
    }

    public Finding.Signature signature() {
        return finding.signature();
    }

    private CountedFinding plus(CountedFinding other) {
        CountedFinding lower = other.seed.orElse(Long.MAX_VALUE) < seed.orElse(Long.MAX_VALUE) ? other : this;
        return new CountedFinding(
                lower.finding,
                lower.brokenInvariant,
                count + other.count,
                lower.seed,
                lower.trace,
                lower.replayFile,
                lower.replayCommand,
                lower.attachments,
                lower.shrinkCommand);
    }
}
