package epsim.explore.internal.causes;

import com.google.common.collect.ImmutableSet;
import epsim.core.Finding;
import epsim.explore.internal.identity.FailureMode;
import epsim.explore.internal.identity.Place;
import epsim.reports.internal.result.Headline;
import epsim.reports.internal.result.Remedy;
import epsim.reports.internal.result.Standing;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The ways to fail that are known to have one cause. */
public record FailureGroup(List<TracedFailure> failures, Remedy remedy, Standing standing) {
    public FailureGroup {
        failures = List.copyOf(failures);
    }

    public FailureGroup(List<TracedFailure> failures, Remedy remedy) {
        this(failures, remedy, Standing.NOT_JUDGED);
    }

    /** Groups by {@link FailureMode#causeKey}, the most frequent first. */
    public static List<FailureGroup> of(List<TracedFailure> failures) {
        return failures.stream()
                .collect(Collectors.groupingBy(
                        failure -> failure.failureMode().causeKey(), LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(same -> new FailureGroup(same, new Remedy.NotTried()))
                .sorted(Comparator.comparingLong(FailureGroup::count).reversed())
                .toList();
    }

    public long count() {
        return failures.stream().mapToLong(TracedFailure::count).sum();
    }

    /** That of its most frequent finding. */
    public String headline() {
        return Headline.of(Collections.max(failures, Comparator.comparingLong(TracedFailure::count))
                .signature());
    }

    public Set<String> keys() {
        return failures.stream()
                .map(failure -> failure.failureMode().causeKey())
                .collect(ImmutableSet.toImmutableSet());
    }

    Set<Finding.Signature> signatures() {
        return failures.stream().map(TracedFailure::signature).collect(ImmutableSet.toImmutableSet());
    }

    /** A group for each place in which it fails. */
    List<FailureGroup> byPlace() {
        return failures.stream()
                .collect(Collectors.groupingBy(
                        failure -> Place.of(failure.signature()), LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(same -> new FailureGroup(same, remedy, standing))
                .toList();
    }

    boolean isTraced() {
        return failures.stream().allMatch(TracedFailure::isTraced);
    }

    /** Whether the application is at fault, so that no fix of the library can be what removes it. */
    boolean isMisuse() {
        return failures.stream().allMatch(failure -> failure.signature().kind() == Finding.Kind.MISUSE);
    }

    FailureGroup with(Remedy found) {
        return new FailureGroup(failures, found, standing);
    }

    FailureGroup with(Standing judged) {
        return new FailureGroup(failures, remedy, judged);
    }

    /** Keeps this group's remedy. */
    FailureGroup plus(FailureGroup other) {
        return new FailureGroup(
                Stream.concat(failures.stream(), other.failures.stream()).toList(), remedy, standing);
    }
}
