package epsim.triage.internal.match;

import com.google.common.collect.Lists;
import epsim.models.internal.catalogue.UpstreamFix;
import epsim.models.internal.catalogue.UpstreamFixes;
import epsim.triage.internal.logs.Remarks;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Ranks upstream's fixes by how near they are to the place where a log failed. */
final class Leads {
    private static final int MOST_LEADS = 3;

    /** Bounds the work on a huge log. Those with a symptom are taken first. */
    private static final int MOST_INCIDENTS = 64;

    private static final Comparator<Lead> BY_SCORE = Comparator.comparingDouble(Lead::score);

    private Leads() {}

    /** The best first; of equals, the newest. {@code installed} gives a repository's release, if it is known. */
    static List<Lead> rank(
            List<Observed> incidents,
            Remarks remarks,
            List<UpstreamFixes> libraries,
            Vocabulary vocabulary,
            Function<String, Optional<Installed>> installed) {
        List<Clues> clues = incidents.isEmpty()
                ? List.of(Clues.withoutStack(remarks, vocabulary, Optional.empty()))
                : incidents.stream()
                        .sorted(Comparator.comparing(
                                observed -> observed.family().isEmpty()))
                        .limit(MOST_INCIDENTS)
                        .map(observed -> Clues.of(observed, remarks, vocabulary))
                        .toList();
        Set<String> functions = Stream.concat(
                        incidents.stream()
                                .flatMap(observed -> observed.stacks().stream())
                                .flatMap(stack -> stack.logged().functions().stream()),
                        incidents.isEmpty() ? remarks.names().stream() : Stream.empty())
                .collect(Collectors.toSet());
        List<Lead> leads = new ArrayList<>();
        for (UpstreamFixes library : libraries) {
            Optional<Installed> release = installed.apply(library.repository());
            Era era = release.map(each -> Era.of(each.version())).orElseGet(() -> Era.of(library.library(), functions));
            for (UpstreamFix fix : Lists.reverse(library.fixes())) {
                if (release.filter(each -> each.has(fix.releases())).isEmpty()) {
                    Candidate candidate = new Candidate(library.repository(), fix, era);
                    clues.stream()
                            .flatMap(each -> candidate.weigh(each).stream())
                            .max(BY_SCORE)
                            .ifPresent(leads::add);
                }
            }
        }
        return leads.stream().sorted(BY_SCORE.reversed()).limit(MOST_LEADS).toList();
    }
}
