package epsim.triage.internal.match;

import epsim.models.internal.catalogue.UpstreamFixes;
import epsim.models.internal.catalogue.Version;
import epsim.triage.internal.logs.CrashLog;
import epsim.triage.internal.logs.Incident;
import epsim.triage.internal.logs.LoggedStack;
import epsim.triage.internal.match.Resemblance.Doubt;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What the known bugs say about a log.
 *
 * @param matches the best first
 * @param leads the best first; none if a match is strong
 * @param installed the releases that the answer took into account
 */
public record Triage(
        CrashLog log, List<Match> matches, List<Mistake> mistakes, List<Lead> leads, List<Installed> installed) {
    /** A long list of resemblances is a guess by another name. */
    private static final int MOST_WEAK_MATCHES = 3;

    private static final Comparator<Match> BEST_FIRST = Comparator.<Match>comparingLong(match ->
                    match.evidence().stream().filter(Resemblance::isStrong).count())
            .thenComparing(match -> match.evidence().get(0), Resemblance.WEAKEST_FIRST)
            .reversed();

    /** {@code version} is the release that ran. Without it, the log is asked. */
    public static Triage of(CrashLog log, BugIndex index, List<UpstreamFixes> libraries, Optional<Version> version) {
        List<Observed> incidents = log.incidents().stream().map(Observed::of).toList();
        Function<String, Optional<Installed>> installed =
                repository -> Installed.of(repository, version, log.remarks());
        List<Match> matches = matches(incidents, index, installed);
        Vocabulary vocabulary = new Vocabulary(libraries);
        boolean explained = matches.stream().anyMatch(Match::isStrong);
        List<Lead> leads =
                explained ? List.of() : Leads.rank(incidents, log.remarks(), libraries, vocabulary, installed);
        // A version that the user gave is of whichever library the answer is about.
        Stream<String> repositories = version.isEmpty()
                ? libraries.stream().map(UpstreamFixes::repository)
                : Stream.concat(
                        matches.stream().map(match -> match.bug().repository()),
                        leads.stream().map(Lead::repository));
        return new Triage(
                log,
                matches,
                explained ? List.of() : Mistake.find(incidents, log.remarks(), vocabulary),
                leads,
                repositories
                        .distinct()
                        .flatMap(repository -> installed.apply(repository).stream())
                        .toList());
    }

    /** Whether the log has anything to go on. */
    public boolean hasEvidence() {
        return !log.incidents().isEmpty() || !log.remarks().assertions().isEmpty() || !leads.isEmpty();
    }

    /** The commands that would name the frames that have no name. */
    List<String> namingCommands() {
        boolean unnamed = unexplained().stream()
                .flatMap(incident -> incident.stacks().stream())
                .anyMatch(stack -> stack.functions().contains(LoggedStack.UNKNOWN));
        if (!unnamed || matches.stream().anyMatch(Match::isStrong)) {
            return List.of();
        }
        Map<String, List<String>> offsets = log.remarks().unnamedFrames();
        return offsets.isEmpty()
                ? List.of("gdb -batch -ex 'thread apply all bt' PROGRAM CORE")
                : offsets.entrySet().stream()
                        .map(module -> "addr2line -f -i -p -C -e " + module.getKey() + " "
                                + String.join(" ", module.getValue()))
                        .toList();
    }

    private static List<Match> matches(
            List<Observed> incidents, BugIndex index, Function<String, Optional<Installed>> installed) {
        List<Suspect> suspects = index.bugs().stream()
                .map(bug -> new Suspect(bug, incidents, installed.apply(bug.repository())))
                .toList();
        incidents.forEach(incident -> attribute(incident, suspects));
        List<Match> matches = suspects.stream()
                .flatMap(suspect -> suspect.match().stream())
                .sorted(BEST_FIRST)
                .toList();
        long strong = matches.stream().filter(Match::isStrong).count();
        return matches.stream().limit(strong + MOST_WEAK_MATCHES).toList();
    }

    /** The other bugs that fit, just as well, every incident that {@code match} strongly fits. */
    List<Match> rivalsOf(Match match) {
        return matches.stream()
                .filter(other -> match.isStrong() && !other.equals(match))
                .filter(other -> other.explained().containsAll(match.explained()))
                .toList();
    }

    /** The incidents for which no bug is a strong match. */
    List<Incident> unexplained() {
        Set<Incident> explained =
                matches.stream().flatMap(match -> match.explained().stream()).collect(Collectors.toSet());
        return log.incidents().stream()
                .filter(incident -> !explained.contains(incident))
                .toList();
    }

    /** An incident has one cause: once a bug fits strongly, its rivals are doubted and mere resemblances dropped. */
    private static void attribute(Observed incident, List<Suspect> suspects) {
        Map<Suspect, Resemblance> found = new LinkedHashMap<>();
        suspects.forEach(suspect -> suspect.compare(incident).ifPresent(evidence -> found.put(suspect, evidence)));
        found.values().stream()
                .max(Resemblance.WEAKEST_FIRST)
                .ifPresent(best -> found.forEach((suspect, evidence) -> {
                    if (evidence.isStrong() == best.isStrong()) {
                        suspect.evidence.add(
                                evidence.weight() < best.weight() ? evidence.doubted(Doubt.BETTER_MATCH) : evidence);
                    }
                }));
    }

    /** A bug, and the evidence against it so far. */
    private static final class Suspect {
        private final KnownBug bug;
        private final List<Fingerprint> fingerprints;
        private final List<Resemblance> evidence = new ArrayList<>();

        private final boolean alreadyFixed;

        Suspect(KnownBug bug, List<Observed> log, Optional<Installed> installed) {
            List<Version> releases = bug.releases().stream()
                    .flatMap(release -> Version.parse(release).stream())
                    .toList();
            alreadyFixed = installed.filter(each -> each.has(releases)).isPresent();
            this.bug = bug;
            fingerprints = bug.failures().stream()
                    .map(failure -> new Fingerprint(failure, log))
                    .toList();
        }

        /** Of equally good failures the earlier wins, so the bug's first scenario is the one to replay. */
        Optional<Resemblance> compare(Observed incident) {
            return fingerprints.stream()
                    .flatMap(fingerprint -> fingerprint.compare(incident).stream())
                    .max(Resemblance.WEAKEST_FIRST)
                    .map(found -> alreadyFixed ? found.doubted(Doubt.ALREADY_FIXED) : found);
        }

        Optional<Match> match() {
            return evidence.isEmpty()
                    ? Optional.empty()
                    : Optional.of(new Match(
                            bug,
                            evidence.stream()
                                    .sorted(Resemblance.WEAKEST_FIRST.reversed())
                                    .toList()));
        }
    }
}
