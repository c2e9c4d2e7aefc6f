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
     * @param inStep whether its one peer talks to nobody else and sends just what is received, so that every receive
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

    void peerDoes(Step step) {
        inbound.add(new Inbound(somePeer(), step));
    }

    void peerSends(long size, int count, Optional<Long> tag) {
        peerDoes(Step.of(StepKind.PEER_SEND, Keys.RECEIVER, endpoint)
                .with(Keys.SIZE, size)
                .with(Keys.COUNT, count)
                .withOptional(Keys.TAG, tag)
                .with(Keys.DATA, sometimes(Behaviour.CARRIES_DATA))
                .with(Keys.DELIVERY_COMPLETE, hasFreePeers() && sometimes(Behaviour.AWAITS_DELIVERY)));
    }
}
