package epsim.triage.internal.match;

import epsim.triage.internal.logs.CrashLog;
import epsim.triage.internal.logs.Incident;
import epsim.triage.internal.match.Resemblance.Doubt;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What the known bugs say about a log.
 *
 * @param matches the best first
 */
public record Triage(CrashLog log, List<Match> matches) {
    /** A long list of resemblances is a guess by another name. */
    private static final int MOST_WEAK_MATCHES = 3;

    private static final Comparator<Match> BEST_FIRST = Comparator.<Match>comparingLong(match ->
                    match.evidence().stream().filter(Resemblance::isStrong).count())
            .thenComparing(match -> match.evidence().get(0), Resemblance.WEAKEST_FIRST)
            .reversed();

    public Triage {
        matches = List.copyOf(matches);
    }

    public static Triage of(CrashLog log, BugIndex index) {
        List<Observed> incidents = log.incidents().stream().map(Observed::of).toList();
        List<Suspect> suspects =
                index.bugs().stream().map(bug -> new Suspect(bug, incidents)).toList();
        incidents.forEach(incident -> attribute(incident, suspects));
        List<Match> matches = suspects.stream()
                .flatMap(suspect -> suspect.match().stream())
                .sorted(BEST_FIRST)
                .toList();
        long strong = matches.stream().filter(Match::isStrong).count();
        return new Triage(
                log, matches.stream().limit(strong + MOST_WEAK_MATCHES).toList());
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

        Suspect(KnownBug bug, List<Observed> log) {
            this.bug = bug;
            fingerprints = bug.failures().stream()
                    .map(failure -> new Fingerprint(failure, log))
                    .toList();
        }

        /** Of equally good failures the earlier wins, so the bug's first scenario is the one to replay. */
        Optional<Resemblance> compare(Observed incident) {
            return fingerprints.stream()
                    .flatMap(fingerprint -> fingerprint.compare(incident).stream())
                    .max(Resemblance.WEAKEST_FIRST);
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
