package epsim.scenarios.internal.interpreter.actions;

import epsim.core.Awaited;
import epsim.models.fabric.RemoteAccess;
import epsim.models.fabric.TransmitFlag;
import epsim.scenarios.internal.interpreter.names.Reference;
import epsim.scenarios.internal.interpreter.names.Scope;
import epsim.scenarios.internal.interpreter.objects.EndpointHandle;
import epsim.scenarios.internal.interpreter.objects.ListenerHandle;
import epsim.scenarios.internal.interpreter.objects.MrHandle;
import epsim.scenarios.internal.interpreter.objects.ScenarioPeer;
import epsim.scenarios.internal.interpreter.play.Action;
import epsim.scenarios.internal.interpreter.play.ScenarioThread;
import epsim.scenarios.internal.language.Key;
import epsim.scenarios.internal.language.Keys;
import epsim.scenarios.internal.language.Name;
import epsim.scenarios.internal.language.Step;
import epsim.scenarios.internal.language.StepKind;
import epsim.scenarios.internal.language.Steps;
import epsim.scenarios.internal.language.Values;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.BiConsumer;

/** What a peer does to the application. Each waits until the application has got far enough for the peer to know its objects. */
public final class PeerActions {
    private static final List<Awaited> UNREACHABLE =
            List.of(Awaited.fromThread("an endpoint that is not enabled or connected"));

    private PeerActions() {}

    public static Action send(Scope scope, Step step) {
        long size = step.get(Keys.SIZE);
        OptionalLong tag = Steps.tagOf(step);
        Set<TransmitFlag> flags = Steps.flagsOf(step);
        return toEach(scope, step, Keys.RECEIVER, (thread, endpoint) -> {
            thread.sim().call(() -> "sends " + Values.spellSize(size) + " to " + endpoint.seenBy(thread));
            ScenarioPeer peer = self(thread);
            endpoint.arrivals.sent(peer, tag);
            if (flags.isEmpty()) {
                peer.fabricPeer().send(endpoint.endpoint, size, tag);
            } else {
                peer.fabricPeer().send(endpoint.endpoint, size, tag, flags);
            }
        });
    }

    /** A {@code write} or a {@code read}. */
    public static Action access(Scope scope, Step step) {
        long size = step.get(Keys.SIZE);
        boolean writes = step.kind() == StepKind.PEER_WRITE;
        Set<TransmitFlag> flags = Steps.flagsOf(step);
        Reference regions = scope.reference(step.get(Keys.REGION));
        return toEach(scope, step, writes ? Keys.RECEIVER : Keys.READ_THROUGH, (thread, endpoint) -> {
            MrHandle region = regions.await(thread, MrHandle.class);
            if (region == null) {
                return;
            }
            thread.sim()
                    .call(() -> (writes ? "writes " : "reads ") + Values.spellSize(size) + " of "
                            + region.seenBy(thread) + " through " + endpoint.seenBy(thread));
            RemoteAccess memory = region.access(thread, endpoint, size, writes);
            if (writes) {
                self(thread).fabricPeer().write(endpoint.endpoint, memory, flags);
            } else {
                self(thread).fabricPeer().read(endpoint.endpoint, memory);
            }
        });
    }

    public static Action connect(Scope scope, Step step) {
        Reference listeners = scope.reference(step.get(Keys.LISTENER));
        return thread -> {
            ListenerHandle listener = listeners.await(thread, ListenerHandle.class);
            if (listener != null) {
                thread.sim().call(() -> "connects to " + listener.seenBy(thread));
                listener.connect(self(thread));
            }
        };
    }

    private static ScenarioPeer self(ScenarioThread thread) {
        return thread.run().peer(thread.index() - 1);
    }

    /** Does it {@code count} times to each endpoint that {@code key} names. */
    private static Action toEach(
            Scope scope, Step step, Key<Name> key, BiConsumer<ScenarioThread, EndpointHandle> transfer) {
        int count = step.get(Keys.COUNT);
        Reference endpoints = scope.reference(step.get(key));
        String what = "the endpoint " + step.get(key);
        return thread -> {
            for (int copy = 0; copy < endpoints.count(); copy++) {
                EndpointHandle endpoint = endpoints.variable(thread, copy).await(thread, EndpointHandle.class);
                if (endpoint != null) {
                    thread.await(
                            what,
                            () -> UNREACHABLE,
                            () -> endpoint.isReachable() || endpoint.result() < 0 || endpoint.isClosed());
                    for (int done = 0; done < count && endpoint.isReachable(); done++) {
                        transfer.accept(thread, endpoint);
                    }
                }
            }
        };
    }
}
