package epsim.explore.internal.shrink;

import com.google.common.collect.Maps;
import epsim.scenarios.internal.language.Key;
import epsim.scenarios.internal.language.Keys;
import epsim.scenarios.internal.language.Step;
import epsim.scenarios.internal.language.StepKind;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The simpler forms of one step, the simplest first. */
record SimplerSteps(StepNames names) {
    /** Sizes go down in the steps in which providers tend to change their protocol. */
    private static final List<Long> SIZES = List.of(64L, 128L << 10, 192L << 10);

    /** Each is a list of steps that can take its place. */
    List<List<Step>> of(Step step) {
        List<List<Step>> simpler = new ArrayList<>(step.bodies());
        Stream.of(withLowerNumbers(step), withFewerKeys(step), particularForms(step))
                .flatMap(forms -> forms)
                .distinct()
                .filter(form -> !form.equals(step))
                .forEach(form -> simpler.add(List.of(form)));
        return simpler;
    }

    private static Stream<Step> withLowerNumbers(Step step) {
        List<Step> forms = new ArrayList<>();
        for (Key<Integer> key : List.of(Keys.TIMES, Keys.STRIKES, Keys.COUNT, Keys.REMOTE_WRITES)) {
            step.find(key)
                    .filter(count -> count > 1)
                    .ifPresent(count -> forms.addAll(List.of(step.with(key, 1), step.with(key, count - 1))));
        }
        step.find(Keys.VALUE)
                .filter(value -> value > 1)
                .ifPresent(value -> forms.add(step.with(Keys.VALUE, value - 1)));
        step.find(Keys.SIZE)
                .ifPresent(size -> SIZES.stream()
                        .filter(other -> other < size)
                        .forEach(other -> forms.add(step.with(Keys.SIZE, other))));
        return forms.stream();
    }

    /** A key that is left out has its default, which is taken to be the simplest value. */
    private Stream<Step> withFewerKeys(Step step) {
        if (step.isOwn()) {
            return names.parameters(step).stream()
                    .filter(key -> !key.required())
                    .map(key ->
                            step.withArguments(Maps.filterKeys(step.arguments(), name -> !name.equals(key.name()))));
        }
        return step.kind().dispensableKeys().stream().map(keys -> {
            Step form = step;
            for (Key<?> key : keys) {
                form = form.without(key);
            }
            return form;
        });
    }

    /** The forms that a step's description cannot state. */
    private static Stream<Step> particularForms(Step step) {
        return switch (step.kind()) {
            case PEER_RESTARTS -> Stream.of(Step.of(StepKind.PEER_DIES, Keys.PEER, step.get(Keys.PEER)));
            case OPEN_ENDPOINT -> Stream.of(step.withOptional(Keys.RX_CQ, step.find(Keys.TX_CQ)));
            case WAIT -> step.all(Keys.FOR).stream().map(goal -> step.with(Keys.FOR, goal));
            case POLL ->
                Stream.of(Keys.CQS, Keys.EQS, Keys.COUNTERS)
                        .flatMap(key -> step.all(key).stream()
                                .map(queue -> step.without(Keys.CQS)
                                        .without(Keys.EQS)
                                        .without(Keys.COUNTERS)
                                        .with(key, queue)));
            default -> Stream.empty();
        };
    }
}
