package epsim.scenarios.internal.interpreter.actions;

import epsim.core.Awaited;
import epsim.scenarios.internal.interpreter.names.Reference;
import epsim.scenarios.internal.interpreter.names.Scope;
import epsim.scenarios.internal.interpreter.objects.EndpointHandle;
import epsim.scenarios.internal.interpreter.objects.ScenarioPeer;
import epsim.scenarios.internal.interpreter.play.Action;
import epsim.scenarios.internal.interpreter.play.ScenarioThread;
import epsim.scenarios.internal.language.Keys;
import epsim.scenarios.internal.language.Step;
import epsim.scenarios.internal.language.Steps;
import epsim.scenarios.internal.language.Values;
import java.util.List;
import java.util.OptionalLong;

/** A peer's {@code send}. It waits until the application has got far enough for the peer to know the endpoint. */
public final class PeerSendAction implements Action {
    private static final List<Awaited> UNREACHABLE =
            List.of(Awaited.fromThread("an endpoint that is not enabled or connected"));

    private final long size;
    private final int count;
    private final OptionalLong tag;
    private final Reference endpoints;
    private final String what;

    public PeerSendAction(Scope scope, Step step) {
        size = step.get(Keys.SIZE);
        count = step.get(Keys.COUNT);
        tag = Steps.tagOf(step);
        endpoints = scope.reference(step.get(Keys.RECEIVER));
        what = "the endpoint " + step.get(Keys.RECEIVER);
    }

    @Override
    public void perform(ScenarioThread thread) {
        for (int copy = 0; copy < endpoints.count(); copy++) {
            EndpointHandle endpoint = endpoints.variable(thread, copy).await(thread, EndpointHandle.class);
            if (endpoint != null) {
                thread.await(
                        what,
                        () -> UNREACHABLE,
                        () -> endpoint.isReachable() || endpoint.result() < 0 || endpoint.isClosed());
                for (int sent = 0; sent < count && endpoint.isReachable(); sent++) {
                    thread.sim().call(() -> "sends " + Values.spellSize(size) + " to " + endpoint.seenBy(thread));
                    ScenarioPeer peer = thread.run().peer(thread.index() - 1);
                    endpoint.arrivals.sent(peer, tag);
                    peer.fabricPeer().send(endpoint.endpoint, size, tag);
                }
            }
        }
    }
}
