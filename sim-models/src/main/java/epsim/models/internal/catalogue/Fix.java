package epsim.models.internal.catalogue;

import epsim.models.Build;
import java.util.List;
import java.util.Optional;

/**
 * An upstream commit that the model has as a switch, or a fix of ours.
 *
 * @param commits the commit, then its backports and follow-ups; empty for a fix of ours
 * @param releases the first release that has it on each branch; the last one covers every later release
 * @param generation the only generation that it applies to
 * @param avoid how an application stays clear of the bug on a build without this fix
 */
public record Fix(
        String id,
        Kind kind,
        List<String> commits,
        String summary,
        List<Version> releases,
        List<String> needs,
        Optional<String> generation,
        Optional<String> avoid) {

    /** Why the switch exists. */
    public enum Kind {
        /** Upstream mended a bug. */
        FIX,
        /** Upstream changed modelled behaviour for another reason. */
        CHANGE,
        /** Upstream has no fix, and this one is ours. */
        OURS
    }

    public Optional<String> commit() {
        return commits.stream().findFirst();
    }

    public boolean isIn(Version version) {
        return version.follows(releases);
    }

    public boolean appliesTo(String buildGeneration) {
        return generation.map(buildGeneration::equals).orElse(true);
    }

    /** Whether the build still has what this mends. A generation that it does not apply to never had it. */
    public boolean isMissingFrom(Build build) {
        return appliesTo(build.generation()) && !build.has(id);
    }
}
