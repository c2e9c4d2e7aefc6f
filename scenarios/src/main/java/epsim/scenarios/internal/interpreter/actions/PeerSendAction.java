package epsim.scenarios.internal.interpreter.actions;

import epsim.scenarios.internal.interpreter.names.Reference;
import epsim.scenarios.internal.interpreter.names.Scope;
import epsim.scenarios.internal.interpreter.objects.EndpointHandle;
import epsim.scenarios.internal.interpreter.play.Action;
import epsim.scenarios.internal.interpreter.play.ScenarioThread;
import epsim.scenarios.internal.language.Step;
import epsim.scenarios.internal.language.Values;

/** A peer's {@code send}. It waits until the application has got far enough for the peer to know the endpoint. */
public final class PeerSendAction implements Action {
    private final Step.PeerSend step;
    private final Reference endpoints;
    private final String what;

    public PeerSendAction(Scope scope, Step.PeerSend step) {
        this.step = step;
        endpoints = scope.reference(step.to());
        what = "the endpoint " + step.to();
    }

    @Override
    public void perform(ScenarioThread thread) {
        for (int copy = 0; copy < endpoints.count(); copy++) {
            EndpointHandle endpoint = endpoints.variable(thread, copy).await(thread, EndpointHandle.class);
            if (endpoint != null) {
                thread.await(what, () -> endpoint.isReachable() || endpoint.result() < 0 || endpoint.isClosed());
                for (int sent = 0; sent < step.count() && endpoint.isReachable(); sent++) {
                    thread.sim()
                            .call(() -> "sends " + Values.spellSize(step.size()) + " to " + endpoint.seenBy(thread));
                    thread.run().peer(thread.index() - 1).fabricPeer().send(endpoint.endpoint, step.size(), step.tag());
                }
            }
        }
    }
}
