package epsim.scenarios.internal.language;

import com.google.common.collect.ImmutableSet;
import epsim.core.Heap;
import epsim.models.Provider;
import epsim.models.fabric.Fabric;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The steps and faults that a scenario for one provider may have. */
public final class Vocabulary {
    private Vocabulary() {}

    /** The steps of a local thread, but for {@code one-of} and {@code maybe}, which have no keys. */
    public static Map<String, StepSyntax> ofThreads(Provider provider) {
        return in(StepDescription.Section.LOCAL, stepsOf(provider));
    }

    public static Map<String, StepSyntax> ofPeers(Provider provider) {
        return in(StepDescription.Section.PEERS, stepsOf(provider));
    }

    /** The entries of {@code faults}. */
    public static Map<String, StepSyntax> ofFaults(Provider provider) {
        StepDescription point = StepKind.FAULT_POINT.description;
        return in(StepDescription.Section.FAULTS, points(provider, point.summary, point.keys));
    }

    public static Set<String> faultPoints(Provider provider) {
        return ImmutableSet.<String>builder()
                .add(Heap.ALLOCATION_FAILS, Fabric.RECEIVER_NOT_READY)
                .addAll(provider.faultPoints())
                .build();
    }

    private static Stream<StepSyntax> points(Provider provider, String description, List<Key<?>> keys) {
        return faultPoints(provider).stream().map(name -> StepSyntax.of(StepKind.FAULT_POINT, name, description, keys));
    }

    private static Stream<StepSyntax> stepsOf(Provider provider) {
        return Stream.concat(
                points(provider, "A fault that strikes at the next place.", List.of()),
                provider.steps().stream()
                        .map(own -> StepSyntax.of(
                                StepKind.OWN,
                                own.name(),
                                own.description(),
                                own.parameters().stream().map(Key::of).toList())));
    }

    /** A provider's step hides a common one of its name. */
    private static Map<String, StepSyntax> in(StepDescription.Section section, Stream<StepSyntax> providers) {
        Stream<StepSyntax> common = Arrays.stream(StepKind.values())
                .filter(kind -> kind.description.sections.contains(section))
                .map(StepSyntax::of);
        Map<String, StepSyntax> steps = new LinkedHashMap<>();
        Stream.concat(common, providers)
                .forEach(step -> steps.put(step.keyword().toLowerCase(Locale.ROOT), step));
        return steps;
    }
}
