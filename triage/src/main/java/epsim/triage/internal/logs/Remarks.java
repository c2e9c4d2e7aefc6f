package epsim.triage.internal.logs;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a log says besides its stacks. Each list has the first few distinct ones, in the log's order.
 *
 * @param names the words that could be C functions
 * @param unnamedFrames by module, the offsets of the frames that have no name
 */
public record Remarks(
        List<Assertion> assertions,
        List<String> names,
        List<StatedVersion> versions,
        Map<String, List<String>> unnamedFrames) {

    /**
     * A failed assertion.
     *
     * @param file without its folders
     * @param function empty in UCX's wording, which leaves it out
     */
    public record Assertion(long line, Optional<String> file, Optional<String> function, String expression) {}

    /**
     * A release that the log names, in a banner, a path or a sentence.
     *
     * @param library {@code libfabric} or {@code ucx}
     * @param candidate whether it is an alpha or a release candidate of that number
     */
    public record StatedVersion(long line, String library, String number, boolean candidate) {}
}
