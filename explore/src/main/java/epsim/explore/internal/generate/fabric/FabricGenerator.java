package epsim.explore.internal.generate.fabric;

import epsim.explore.internal.generate.choices.Choices;
import epsim.explore.internal.generate.spi.Generator;
import epsim.models.Build;
import epsim.models.OwnStep;
import epsim.models.Provider;
import epsim.scenarios.internal.interpreter.Interpreter;
import epsim.scenarios.internal.language.Key;
import epsim.scenarios.internal.language.Keys;
import epsim.scenarios.internal.language.Name;
import epsim.scenarios.internal.language.Scenario;
import epsim.scenarios.internal.language.ScenarioBuilder;
import epsim.scenarios.internal.language.Step;
import epsim.scenarios.internal.language.StepKind;
import epsim.scenarios.internal.language.Steps;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Generates libfabric applications that use whatever a build offers. */
public final class FabricGenerator implements Generator {
    private final UsageProfile.Range range;

    private FabricGenerator(Provider provider, Build build, boolean predictable) {
        range = new UsageProfile.Range(
                Interpreter.features(provider, build),
                provider.faultPoints(),
                provider.steps().stream().map(OwnStep::name).collect(Collectors.toSet()),
                predictable);
    }

    /** Empty if the provider has no libfabric endpoints. */
    public static Optional<Generator> of(Provider provider, Build build) {
        FabricGenerator generator = new FabricGenerator(provider, build, false);
        return generator.range.endpointTypes().isEmpty() ? Optional.empty() : Optional.of(generator);
    }

    /**
     * Applications whose results do not depend on timing, so that they can be compared with a real library's. They have
     * one thread and no fault, and wait for each operation that can complete before they close its endpoint.
     */
    public static Generator predictable(Provider provider, Build build) {
        return new FabricGenerator(provider, build, true);
    }

    @Override
    public void generate(Choices choices, ScenarioBuilder application) {
        new ApplicationBuilder(choices, UsageProfile.draw(choices, range)).writeTo(application);
    }

    @Override
    public boolean keepsUnwatchedRules(Scenario reduced) {
        List<Step> steps = Steps.of(reduced);
        return bindsWithinDomains(steps)
                && removesOnlyIdleAddresses(steps)
                && steps.stream().allMatch(step -> waitsForWhatComes(step, steps));
    }

    /** Merging two CQs or AVs can leave an endpoint bound to one of another domain. Generated names are unique. */
    private static boolean bindsWithinDomains(List<Step> steps) {
        Map<String, String> domains = new HashMap<>();
        steps.stream()
                .filter(step -> step.has(Keys.DOMAIN))
                .forEach(step -> domains.put(step.name(), step.get(Keys.DOMAIN).simple()));
        return steps.stream()
                .allMatch(step -> Stream.of(
                                Keys.TX_CQ,
                                Keys.RX_CQ,
                                Keys.BOUND_AV,
                                Keys.SEND_COUNTER,
                                Keys.RECEIVE_COUNTER,
                                Keys.RMA_COUNTER,
                                Keys.TARGET_COUNTER)
                        .flatMap(key -> step.all(key).stream())
                        .allMatch(bound -> step.get(Keys.DOMAIN).simple().equals(domains.get(bound.simple()))));
    }

    /** A wait for a number looks the same whether the provider has lost an operation or the application never made it. */
    private static boolean waitsForWhatComes(Step wait, List<Step> steps) {
        if (wait.kind() == StepKind.WAIT_COUNTER && !wait.has(Keys.GIVE_UP_AFTER)) {
            List<Step> before = steps.subList(0, steps.indexOf(wait));
            return wait.get(Keys.VALUE)
                    <= transfers(
                            before,
                            post -> Counting.jobFor(post)
                                    .filter(job -> isBound(steps, post.get(Keys.ENDPOINT), job, wait.all(Keys.COUNTER)))
                                    .isPresent());
        }
        return !wait.has(Keys.REMOTE_WRITES)
                || wait.get(Keys.REMOTE_WRITES)
                        <= transfers(
                                steps,
                                write -> write.kind() == StepKind.PEER_WRITE
                                        && write.has(Keys.DATA)
                                        && isBound(steps, write.get(Keys.RECEIVER), Keys.RX_CQ, wait.all(Keys.CQS)));
    }

    private static long transfers(List<Step> steps, Predicate<Step> which) {
        return steps.stream()
                .filter(which)
                .mapToLong(step -> step.get(Keys.COUNT))
                .sum();
    }

    private static boolean isBound(List<Step> steps, Name endpoint, Key<Name> as, List<Name> objects) {
        return steps.stream()
                .anyMatch(step ->
                        step.has(as) && step.name().equals(endpoint.simple()) && objects.contains(step.get(as)));
    }

    /** Removing an address while an operation is in flight to it is undefined, and no run can tell. */
    private static boolean removesOnlyIdleAddresses(List<Step> steps) {
        List<Step> inFlight = new ArrayList<>();
        for (Step step : steps) {
            if (Steps.peerOf(step).isPresent()) {
                inFlight.add(step);
            } else if (step.kind() == StepKind.WAIT && !step.has(Keys.GIVE_UP_AFTER)) {
                inFlight.removeIf(post -> post.find(Keys.OPERATION_NAME)
                        .map(Name::of)
                        .filter(step.all(Keys.FOR)::contains)
                        .isPresent());
            } else if (step.kind() == StepKind.REMOVE_ADDRESS
                    && inFlight.stream()
                            .anyMatch(post -> post.get(Keys.ENDPOINT).equals(step.get(Keys.AV))
                                    && Steps.peerOf(post).equals(step.find(Keys.PEER)))) {
                return false;
            }
        }
        return true;
    }
}
