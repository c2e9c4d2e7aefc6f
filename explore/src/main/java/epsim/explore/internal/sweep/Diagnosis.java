package epsim.explore.internal.sweep;

import epsim.core.Finding;
import epsim.explore.internal.saved.Archive;
import epsim.explore.internal.target.ScenarioTarget;
import epsim.reports.internal.result.Remedy;
import epsim.reports.internal.result.Search;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * What sweeping a scenario says about one of its failures.
 *
 * @param seeds how many were swept, from the first
 */
public record Diagnosis(long seeds, Remedy remedy) {
    /** With so many sightings, a trial no longer than the sweep can tell that a fix removes them. */
    private static final int ENOUGH_SIGHTINGS = 12;

    private static final int FEWEST_SIGHTINGS = 4;

    /**
     * Sweeps each of {@code lengths} in turn until the failure has come often enough, and then tries the catalogued
     * fixes. Empty if it never comes, or if the scenario breaks a rule on the way.
     */
    public static Optional<Diagnosis> of(
            Workers workers,
            ScenarioTarget target,
            Predicate<Finding.Signature> failure,
            List<Long> lengths,
            boolean isKnownToBeLegal) {
        Sweeps sweeps = new Sweeps(workers, Archive.none());
        Tally tally = new Tally();
        Predicate<Sighting> wanted = sighting -> failure.test(sighting.signature());
        for (int index = 0; index < lengths.size() && sightings(tally) < ENOUGH_SIGHTINGS; index++) {
            Budget more =
                    new Budget(tally.runs + 1, lengths.get(index) - tally.runs, Optional.empty(), Optional.empty());
            tally.add(sweeps.sweep(target, more).tally());
            if (!isKnownToBeLegal
                    && tally.sightings.keySet().stream()
                            .anyMatch(wanted.negate()
                                    .and(other -> other.signature().kind() == Finding.Kind.MISUSE))) {
                return Optional.empty();
            }
            tally.sightings.keySet().removeIf(wanted.negate());
        }
        if (tally.sightings.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(new Diagnosis(
                tally.runs,
                sightings(tally) < FEWEST_SIGHTINGS ? new Remedy.TooRare() : remedy(workers, target, tally)));
    }

    private static long sightings(Tally tally) {
        return tally.sightings.values().stream().mapToLong(Tally.Seen::count).sum();
    }

    /** All sightings count as one cause, so a fix must remove them all. */
    private static Remedy remedy(Workers workers, ScenarioTarget target, Tally tally) {
        Swept swept = new Swept(Budget.of(tally.runs), tally, tally.runs + 1, Search.Ending.ALL_SEEDS, Duration.ZERO);
        List<Example> examples = Example.traceAll(workers, target, tally);
        return new Remedies(target, new Trials(workers, target, swept))
                .of(List.of(new Group(examples, new Remedy.NotTried())))
                .get(0)
                .remedy();
    }
}
