package epsim.triage.internal.match;

import epsim.models.internal.catalogue.UpstreamFix;
import java.util.List;
import java.util.Optional;

/**
 * An upstream fix near the place where the log failed. No simulation stands behind it.
 *
 * @param repository empty for a clone of something unknown
 * @param reason why it is a lead, as the end of a sentence that starts with "It"
 * @param functions those of the log that the fix changed or names
 */
record Lead(String repository, UpstreamFix fix, String reason, List<String> functions, double score) {
    Optional<String> url() {
        return repository.isEmpty()
                ? Optional.empty()
                : Optional.of("https://github.com/" + repository + "/commit/" + fix.commit());
    }
}
