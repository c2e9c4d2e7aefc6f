package epsim.explore.internal.shrink;

import epsim.explore.internal.generate.Applications;
import epsim.explore.internal.generate.Generated;
import epsim.explore.internal.generate.choices.RecordedChoices;
import epsim.scenarios.internal.language.Scenario;
import epsim.scenarios.internal.language.Steps;
import epsim.scenarios.internal.language.write.ScenarioWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Shrinks an application through the choices that made it, so that every result is as legal as the first. */
public final class SimplerChoices {
    /** A step counts for more than any change to the text of another. */
    private static final long STEP_WEIGHT = 1 << 20;

    private static final List<Integer> STRETCHES = List.of(16, 8, 4, 3, 2, 1);

    private SimplerChoices() {}

    /** Each gives a smaller application, or nothing. The boldest come first. */
    public static List<Supplier<Optional<Generated>>> of(Generated start, Applications applications) {
        long size = sizeOf(start.application());
        return edited(start.choices()).stream()
                .<Supplier<Optional<Generated>>>map(choices ->
                        () -> Optional.of(applications.generate(RecordedChoices.playing(choices)))
                                .filter(other -> sizeOf(other.application()) < size))
                .toList();
    }

    public static long sizeOf(Scenario application) {
        return STEP_WEIGHT
                        * (Steps.of(application).size() + application.faults().size())
                + ScenarioWriter.write(application).length();
    }

    private static List<List<Integer>> edited(List<Integer> choices) {
        List<List<Integer>> edits = new ArrayList<>();
        for (int length : STRETCHES) {
            for (int from = 0; from + length <= choices.size(); from += Math.max(1, length / 2)) {
                List<Integer> zeroed = new ArrayList<>(choices);
                Collections.fill(zeroed.subList(from, from + length), 0);
                List<Integer> cut = new ArrayList<>(choices);
                cut.subList(from, from + length).clear();
                if (!zeroed.equals(choices)) {
                    edits.add(zeroed);
                }
                edits.add(cut);
            }
        }
        return edits;
    }
}
