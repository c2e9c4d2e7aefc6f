package epsim.scenarios.internal.language;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import epsim.models.fabric.Endpoint;
import epsim.models.fabric.TransmitFlag;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** Walks over steps, and answers the questions that several of their users have. */
public final class Steps {
    private Steps() {}

    /** Each step in the order of the file, a block before what it holds. */
    public static List<Step> flatten(List<Step> steps) {
        List<Step> all = new ArrayList<>();
        for (Step step : steps) {
            all.add(step);
            step.bodies().forEach(body -> all.addAll(flatten(body)));
        }
        return all;
    }

    /** As {@link #flatten}, for the setup, the peers, the threads and the teardown. */
    public static List<Step> of(Scenario scenario) {
        List<Step> all = new ArrayList<>(scenario.setup());
        scenario.peers().forEach(peer -> all.addAll(peer.steps()));
        scenario.threads().forEach(thread -> all.addAll(thread.steps()));
        all.addAll(scenario.teardown());
        return flatten(all);
    }

    /** Whether a call may fail through no mistake of the scenario's. */
    public static boolean areFaulty(Scenario scenario) {
        return !scenario.faults().isEmpty()
                || of(scenario).stream().anyMatch(step -> step.kind().isFault() || step.isOwn());
    }

    /** The names of the fault points among these steps. */
    public static Stream<String> faultPoints(List<Step> steps) {
        return steps.stream()
                .filter(step -> step.kind() == StepKind.FAULT_POINT)
                .map(Step::keyword);
    }

    /** The peer that a step transfers data to or from, if it names one. */
    public static Optional<Name> peerOf(Step step) {
        return step.find(Keys.TO).or(() -> step.find(Keys.FROM));
    }

    public static OptionalLong tagOf(Step step) {
        return step.find(Keys.TAG).or(() -> step.find(Keys.SOUGHT_TAG)).stream()
                .mapToLong(Long::longValue)
                .findFirst();
    }

    /** What a send or a write asks for. */
    public static ImmutableSet<TransmitFlag> flagsOf(Step step) {
        return Arrays.stream(TransmitFlag.values())
                .filter(flag -> step.has(
                        switch (flag) {
                            case INJECT -> Keys.INJECT;
                            case REMOTE_DATA -> Keys.DATA;
                            case DELIVERY_COMPLETE -> Keys.DELIVERY_COMPLETE;
                        }))
                .collect(Sets.toImmutableEnumSet());
    }

    /** Whether the step opens an endpoint with {@code type: msg}. */
    public static boolean opensMsgEndpoint(Step step) {
        return step.all(Keys.TYPE).contains(Endpoint.Type.MSG);
    }
}
