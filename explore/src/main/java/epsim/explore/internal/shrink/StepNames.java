package epsim.explore.internal.shrink;

import epsim.models.Parameter;
import epsim.models.Provider;
import epsim.scenarios.internal.language.Key;
import epsim.scenarios.internal.language.Keys;
import epsim.scenarios.internal.language.Name;
import epsim.scenarios.internal.language.Origin;
import epsim.scenarios.internal.language.Step;
import epsim.scenarios.internal.language.Steps;
import epsim.scenarios.internal.language.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads and changes the names in a step. */
record StepNames(Provider provider) {
    /** Gives the new name, or nothing if the object is gone. */
    @FunctionalInterface
    interface Renaming {
        Optional<Name> apply(Name name);
    }

    List<Parameter> parameters(Step own) {
        return own.parameters(provider, Origin.GENERATED);
    }

    Stream<Step.Definition> definedBy(Step step) {
        if (!step.isOwn()) {
            return step.definition().stream();
        }
        return parameters(step).stream()
                .flatMap(parameter -> parameter.type() instanceof Parameter.Defines defines
                        ? Stream.ofNullable(step.arguments().get(parameter.name()))
                                .map(name -> new Step.Definition(name, defines.kind(), true))
                        : Stream.empty());
    }

    /** The step with other names in it, but not in its bodies; empty if it cannot do without a name that is gone. */
    Optional<Step> rename(Step step, Renaming names) {
        if (step.isOwn()) {
            return renameInOwn(step, names);
        }
        Step renamed = step;
        for (Key<Name> key : step.kind().references()) {
            renamed = renamed.withAll(
                    key,
                    step.all(key).stream()
                            .flatMap(name -> names.apply(name).stream())
                            .distinct()
                            .toList());
            if (key.parameter().required() && !renamed.has(key)) {
                return Optional.empty();
            }
        }
        boolean losesPeer =
                Steps.peerOf(step).isPresent() && Steps.peerOf(renamed).isEmpty();
        return losesPeer ? Optional.empty() : withQueues(renamed);
    }

    /** A poll needs a queue. So does an endpoint, and the CQ that is left to it serves both directions. */
    private static Optional<Step> withQueues(Step step) {
        return switch (step.kind()) {
            case POLL ->
                Optional.of(step).filter(poll -> poll.has(Keys.CQS) || poll.has(Keys.EQS) || poll.has(Keys.COUNTERS));
            case OPEN_ENDPOINT ->
                step.find(Keys.TX_CQ)
                        .or(() -> step.find(Keys.RX_CQ))
                        .map(cq -> step.with(Keys.TX_CQ, cq)
                                .with(Keys.RX_CQ, step.find(Keys.RX_CQ).orElse(cq)));
            default -> Optional.of(step);
        };
    }

    private Optional<Step> renameInOwn(Step own, Renaming names) {
        Map<String, String> arguments = new LinkedHashMap<>(own.arguments());
        for (Parameter parameter : parameters(own)) {
            String text = arguments.get(parameter.name());
            if (text != null && parameter.type() instanceof Parameter.Uses) {
                Name used = (Name) Values.parse(parameter, text, problem -> Origin.GENERATED.error(own, problem));
                Optional<Name> renamed = names.apply(used);
                if (renamed.isEmpty() && parameter.required()) {
                    return Optional.empty();
                }
                arguments.compute(
                        parameter.name(),
                        (key, old) -> renamed.map(Name::toString).orElse(null));
            }
        }
        return Optional.of(own.withArguments(arguments));
    }
}
