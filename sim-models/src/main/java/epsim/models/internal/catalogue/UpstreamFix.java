package epsim.models.internal.catalogue;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What is known of an upstream commit that mends a lifecycle bug, whether or not a model has it.
 *
 * @param since the first release that lacks the fix and has most of the functions that it changed
 * @param releases the first release that has it on each branch; the last one covers every later release
 * @param changed the functions that it changed, by the name of their file
 * @param named the other functions that its message names, often those in which the bug showed
 */
public record UpstreamFix(
        String commit,
        String component,
        Kind kind,
        Optional<Version> since,
        List<Version> releases,
        Map<String, List<String>> changed,
        List<String> named,
        String summary) {

    /** How the bug showed. */
    public enum Kind {
        USE_AFTER_FREE,
        DOUBLE_FREE,
        NULL_DEREFERENCE,
        /** Any other crash, or corrupt state. */
        CRASH,
        ASSERTION,
        RACE,
        DEADLOCK,
        HANG,
        LEAK,
        /** A commit of a clone whose message does not say. */
        UNKNOWN
    }

    public List<String> functions() {
        return changed.values().stream().flatMap(List::stream).distinct().toList();
    }

    public boolean isIn(Version version) {
        return version.follows(releases);
    }

    /** Whether the release has the code that this mends, and not the fix. */
    public boolean affects(Version version) {
        return !isIn(version)
                && since.filter(first -> first.compareTo(version) <= 0).isPresent();
    }

    public boolean is(String otherCommit) {
        return Catalogue.sameCommit(commit, otherCommit);
    }
}
