package epsim.explore.internal.generate.fabric;

import static java.util.Objects.requireNonNull;

import epsim.core.Heap;
import epsim.explore.internal.generate.choices.Choices;
import epsim.explore.internal.generate.fabric.UsageProfile.Behaviour;
import epsim.models.fabric.Fabric;
import epsim.scenarios.internal.language.Key;
import epsim.scenarios.internal.language.Keys;
import epsim.scenarios.internal.language.Name;
import epsim.scenarios.internal.language.Scenario;
import epsim.scenarios.internal.language.ScenarioBuilder;
import epsim.scenarios.internal.language.Step;
import epsim.scenarios.internal.language.StepKind;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** One application while it is put together: endpoints' lifecycles, dealt out to the setup, the threads and the teardown. */
final class ApplicationBuilder {
    private static final int MOST_ENDPOINTS = 6;

    private final Choices choices;
    private final UsageProfile usage;
    private final UniqueNames names = new UniqueNames();
    private final SharedObjects shared;
    private final Polls polls;
    private final List<OwningThread> owners = new ArrayList<>();
    private final List<Name> commonPeers = new ArrayList<>();
    private final Map<Name, List<Step>> peerSteps = new LinkedHashMap<>();
    private final List<Step> setup = new ArrayList<>();
    private final List<Step> teardown = new ArrayList<>();

    ApplicationBuilder(Choices choices, UsageProfile usage) {
        this.choices = choices;
        this.usage = usage;
        shared = new SharedObjects(choices, usage, names);
        polls = new Polls(choices, usage);
    }

    void writeTo(ScenarioBuilder application) {
        for (int index = 0; index < Math.max(1, usage.threads()); index++) {
            owners.add(new OwningThread(names.next("worker"), usage.threads() == 0));
        }
        for (int index = 0; index < (usage.has(Behaviour.HAS_SEVERAL_PEERS) ? 2 : 1); index++) {
            commonPeers.add(newPeer());
        }
        owners.forEach(this::addEndpoint);
        for (int count = owners.size(); count < MOST_ENDPOINTS && choices.chance(count < 2 ? 75 : 40); count++) {
            addEndpoint(choices.pick(owners));
        }
        setup.addAll(0, shared.setup());
        List<Scenario.ThreadSpec> threads = new ArrayList<>();
        for (OwningThread owner : owners) {
            List<Step> steps = new ArrayList<>(owner.opening);
            steps.addAll(owner.interleave(choices));
            steps.addAll(shared.closing(owner));
            if (owner.isMain) {
                setup.addAll(steps);
            } else if (!steps.isEmpty()) {
                threads.add(new Scenario.ThreadSpec(owner.name, 1, steps));
            }
        }
        List<Name> workers =
                threads.stream().map(thread -> Name.of(thread.name())).toList();
        threads.addAll(polls.threads(shared, names, workers));
        teardown.addAll(shared.teardown());
        application
                .peers(peerSteps.entrySet().stream()
                        .map(peer -> new Scenario.Peer(peer.getKey().simple(), peer.getValue()))
                        .toList())
                .setup(setup)
                .threads(threads)
                .teardown(teardown)
                .faults(faults());
    }

    private Name newPeer() {
        Name peer = Name.of(names.next("peer"));
        peerSteps.put(peer, new ArrayList<>());
        return peer;
    }

    private void addEndpoint(OwningThread owner) {
        SharedObjects.Bindings bound = shared.bind(owner);
        EndpointLifecycle lifecycle = new EndpointLifecycle(choices, usage, names, bound, partners(bound));
        List<Step> steps = new ArrayList<>(lifecycle.opening);
        steps.addAll(lifecycle.at.use());

        // The main thread may begin the lifecycle and may end it, unless it needs what only its owner has.
        boolean beginsInSetup = !bound.local() && choices.chance(50);
        int inSetup = !beginsInSetup
                ? 0
                : lifecycle.opening.size()
                        + (choices.chance(40) ? choices.below(lifecycle.at.use().size() + 1) : 0);
        setup.addAll(steps.subList(0, inSetup));
        steps.subList(0, inSetup).clear();
        Function<String, Name> fromOutside = beginsInSetup ? Name::of : owner::nameOf;
        if (!bound.local() && choices.chance(20)) {
            teardown.addAll(choices.chance(50) ? 0 : teardown.size(), lifecycle.closing(fromOutside));
        } else {
            steps.addAll(lifecycle.closing(Name::of));
            steps.addAll(lifecycle.freeingReceives());
            if (!usage.predictable() && choices.chance(30)) {
                steps.add(polls.of(bound));
            }
        }
        owner.lifecycles.add(steps);
        for (Surroundings.Inbound inbound : lifecycle.at.inbound()) {
            Step step = inbound.step();
            // A signal's name belongs to the whole scenario.
            for (Key<Name> key : step.kind() == StepKind.WAIT
                    ? List.<Key<Name>>of()
                    : step.kind().references()) {
                step = step.with(key, fromOutside.apply(step.get(key).simple()));
            }
            requireNonNull(peerSteps.get(inbound.peer())).add(step);
        }
    }

    /** A peer that the application waits for does nothing else, since another endpoint might hold it up. */
    private Surroundings.Partners partners(SharedObjects.Bindings bound) {
        boolean calls = bound.isConnected()
                && usage.controlCallsSucceed()
                && usage.has(Behaviour.LISTENS)
                && choices.chance(70);
        boolean inStep = usage.mayWait()
                && (usage.has(Behaviour.RECEIVES) || usage.has(Behaviour.IS_TARGET) || usage.has(Behaviour.EXCHANGES))
                && choices.chance(50);
        if (calls || inStep) {
            boolean several = !bound.isConnected() && usage.has(Behaviour.EXCHANGES) && choices.chance(40);
            return new Surroundings.Partners(
                    several ? List.of(newPeer(), newPeer()) : List.of(newPeer()), inStep, calls);
        }
        return new Surroundings.Partners(
                bound.isConnected() ? List.of(choices.pick(commonPeers)) : commonPeers, false, false);
    }

    private List<Step> faults() {
        List<Step> faults = new ArrayList<>();
        if (usage.peerFaults()) {
            List<Name> peers = List.copyOf(peerSteps.keySet());
            Name peer = choices.pick(peers);
            faults.add(
                    choices.chance(50)
                            ? Step.of(StepKind.PEER_RESTARTS, Keys.PEER, peer)
                            : Step.of(StepKind.PEER_DIES, Keys.PEER, peer));
            if (choices.chance(20)) {
                faults.add(Step.of(StepKind.PEER_RESTARTS, Keys.PEER, choices.pick(peers)));
            }
        }
        for (String point : usage.faultPoints()) {
            // An endpoint's lifecycle has its own steps that make allocations fail.
            if (!point.equals(Heap.ALLOCATION_FAILS) || choices.chance(60)) {
                faults.add(Step.faultPoint(point, point.equals(Fabric.RECEIVER_NOT_READY) ? choices.between(1, 3) : 1));
            }
        }
        return faults;
    }
}
