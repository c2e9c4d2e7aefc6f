package epsim.explore.internal.generate.fabric;

import epsim.explore.internal.generate.choices.Choices;
import epsim.explore.internal.generate.fabric.UsageProfile.Behaviour;
import epsim.scenarios.internal.language.Keys;
import epsim.scenarios.internal.language.Name;
import epsim.scenarios.internal.language.Step;
import epsim.scenarios.internal.language.StepKind;
import java.util.List;
import java.util.Optional;

/**
 * What the parts of one endpoint's lifecycle share.
 *
 * @param use the owner's steps between the endpoint's opening and its close
 * @param inbound what peers do to it, with its objects named as its owner names them
 */
record Surroundings(
        Choices choices,
        UsageProfile usage,
        UniqueNames names,
        Name endpoint,
        SharedObjects.Bindings bound,
        Partners partners,
        List<Step> use,
        List<Inbound> inbound) {
    /**
     * Whom the endpoint talks to.
     *
     * @param inStep whether its peers talk to nobody else and send just what is received, so that every receive
     *     is sure to complete
     * @param calls whether its one peer talks to nobody else, and asks for the connection
     */
    record Partners(List<Name> peers, boolean inStep, boolean calls) {}

    record Inbound(Name peer, Step step) {}

    boolean has(Behaviour behaviour) {
        return usage.has(behaviour);
    }

    /** Whether an application that does this at all does it now. */
    boolean sometimes(Behaviour behaviour) {
        return usage.has(behaviour) && choices.chance(60);
    }

    /** Whether peers may do what the application does not expect. */
    boolean hasFreePeers() {
        return !partners.inStep() && !usage.predictable();
    }

    Name somePeer() {
        return choices.pick(partners.peers());
    }

    long someSize() {
        return choices.pick(usage.sizes());
    }

    int someCount() {
        return choices.pick(List.of(1, 1, 1, 2, 2, 3));
    }

    /** A connected endpoint has neither tags nor multi-receive buffers, unless it is bound to a shared receive context. */
    Optional<Long> someTag() {
        return has(Behaviour.TAGS) && !bound.isConnected() && choices.chance(80)
                ? Optional.of((long) choices.between(1, 2))
                : Optional.empty();
    }

    /** The application does other work, so that what is under way can arrive, and reads its queues now and then. */
    void pause() {
        use.add(new Polls(choices, usage).betweenSleeps(bound));
    }

    /** The peer's later steps wait until the application has come this far. A slow peer takes longer still. */
    void letGoOn(Name peer) {
        String signal = names.next("go");
        use.add(Step.making(StepKind.SIGNAL, signal));
        inbound.add(new Inbound(peer, Step.of(StepKind.WAIT, Keys.FOR, Name.of(signal))));
        if (has(Behaviour.PAUSES) && choices.chance(25)) {
            inbound.add(new Inbound(peer, Polls.SLEEP));
        }
    }

    void peerDoes(Step step) {
        inbound.add(new Inbound(somePeer(), step));
    }

    /** A transfer begins as soon as the peer can make it, or else when the application asks for it. */
    void peerTransfers(Step transfer) {
        Name peer = somePeer();
        if (sometimes(Behaviour.PACES_PEERS)) {
            letGoOn(peer);
        }
        inbound.add(new Inbound(peer, transfer));
    }

    void peerSends(long size, int count, Optional<Long> tag) {
        peerTransfers(message(size, count, tag));
    }

    Step message(long size, int count, Optional<Long> tag) {
        return Step.of(StepKind.PEER_SEND, Keys.RECEIVER, endpoint)
                .with(Keys.SIZE, size)
                .with(Keys.COUNT, count)
                .withOptional(Keys.TAG, tag)
                .with(Keys.DATA, sometimes(Behaviour.CARRIES_DATA))
                .with(Keys.DELIVERY_COMPLETE, hasFreePeers() && sometimes(Behaviour.AWAITS_DELIVERY));
    }
}
