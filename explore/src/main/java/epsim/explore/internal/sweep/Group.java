package epsim.explore.internal.sweep;

import com.google.common.collect.ImmutableSet;
import epsim.core.Finding;
import epsim.reports.internal.result.Headline;
import epsim.reports.internal.result.Remedy;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The ways to fail that are known to have one cause. */
public record Group(List<Example> examples, Remedy remedy) {
    public Group {
        examples = List.copyOf(examples);
    }

    /** Groups by {@link Sighting#causeKey}, the most frequent first. */
    static List<Group> of(List<Example> examples) {
        return examples.stream()
                .collect(Collectors.groupingBy(
                        example -> example.sighting().causeKey(), LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(same -> new Group(same, new Remedy.NotTried()))
                .sorted(Comparator.comparingLong(Group::count).reversed())
                .toList();
    }

    public long count() {
        return examples.stream().mapToLong(Example::count).sum();
    }

    /** That of its most frequent finding. */
    public String headline() {
        return Headline.of(Collections.max(examples, Comparator.comparingLong(Example::count))
                .sighting()
                .signature());
    }

    public Set<String> keys() {
        return examples.stream().map(example -> example.sighting().causeKey()).collect(ImmutableSet.toImmutableSet());
    }

    Set<Finding.Signature> signatures() {
        return examples.stream().map(example -> example.sighting().signature()).collect(ImmutableSet.toImmutableSet());
    }

    Group with(Remedy found) {
        return new Group(examples, found);
    }

    /** Keeps this group's remedy. */
    Group plus(Group other) {
        return new Group(
                Stream.concat(examples.stream(), other.examples.stream()).toList(), remedy);
    }
}
