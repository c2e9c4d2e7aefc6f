package epsim.scenarios.internal.interpreter;

import epsim.scenarios.internal.language.Step;
import epsim.scenarios.internal.language.Values;

/** A peer's {@code send}. It waits until the application has got far enough for the peer to know the endpoint. */
final class PeerSending implements Action {
    private final Step.PeerSend step;
    private final Reference endpoints;
    private final String what;

    PeerSending(Scope scope, Step.PeerSend step) {
        this.step = step;
        endpoints = scope.reference(step.to());
        what = "the endpoint " + step.to();
    }

    @Override
    public void perform(Actor actor) {
        for (int copy = 0; copy < endpoints.count(); copy++) {
            EndpointHandle endpoint = endpoints.slot(actor, copy).await(actor, EndpointHandle.class);
            if (endpoint != null) {
                actor.await(what, () -> endpoint.isReachable() || endpoint.result() < 0 || endpoint.isClosed());
                for (int sent = 0; sent < step.count() && endpoint.isReachable(); sent++) {
                    actor.sim.call(() -> "sends " + Values.spellSize(step.size()) + " to " + endpoint.seenBy(actor));
                    actor.run.peers[actor.index - 1].fabricPeer().send(endpoint.endpoint, step.size(), step.tag());
                }
            }
        }
    }
}
