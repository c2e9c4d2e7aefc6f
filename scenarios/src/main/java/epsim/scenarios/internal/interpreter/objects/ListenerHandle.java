package epsim.scenarios.internal.interpreter.objects;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import epsim.core.Awaited;
import epsim.core.Loop;
import epsim.core.Ref;
import epsim.models.fabric.PassiveEndpoint;
import epsim.models.internal.libfabric.api.Fi;
import epsim.models.internal.libfabric.api.RejectableRequest;
import epsim.scenarios.internal.interpreter.contract.ApplicationFrames;
import epsim.scenarios.internal.interpreter.contract.Caller;
import epsim.scenarios.internal.interpreter.contract.Identity;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A passive endpoint that listens, and the connection requests that its owner has yet to answer. */
public final class ListenerHandle extends Handle {
    public final PassiveEndpoint passive;
    private final EqHandle eq;

    /** The peers that have asked, and whose requests nobody has read. */
    private final Ref<ImmutableList<Asker>> coming;

    private final Ref<ImmutableList<Request>> unanswered;

    /** Those whose endpoints were closed without having been accepted. */
    private final Ref<ImmutableList<Request>> abandoned;

    private record Asker(ScenarioPeer peer, long life) {
        boolean isGone() {
            return peer.isDead() || peer.life().get() != life;
        }
    }

    /** A request that was read, from this life of a peer. */
    public record Request(ListenerHandle listener, PassiveEndpoint.Request handle, ScenarioPeer peer, long life) {
        /**
         * Leaves it for the listener's close to reject. A rejection by the thread that closed its endpoint might overlap that
         * close.
         */
        void abandon() {
            if (handle instanceof RejectableRequest request && request.outlivesEndpointOpen()) {
                append(listener.abandoned, this);
            }
        }

        public int reject(Caller caller) {
            caller.sim().call(() -> "fi_reject(" + listener.seenBy(caller) + ", " + peer.name() + ")");
            return caller.noted(
                    "fi_reject", listener.control(caller, "fi_reject", () -> Fi.reject(listener.passive, handle)));
        }
    }

    public ListenerHandle(Identity identity, PassiveEndpoint passive, EqHandle eq) {
        super(Kind.LISTENER, identity, passive, List.of(eq));
        this.passive = passive;
        this.eq = eq;
        coming = identity.maker().sim().ref();
        unanswered = identity.maker().sim().ref();
        abandoned = identity.maker().sim().ref();
    }

    /** Binds it, and listens. */
    public int listen(Caller caller) {
        int result =
                caller.noted("fi_pep_bind", eq.control(caller, "fi_pep_bind", () -> Fi.pepBind(passive, eq.queue)));
        if (result < 0) {
            return result;
        }
        caller.sim().call(() -> "fi_listen(" + seenBy(caller) + ")");
        return caller.noted("fi_listen", control(caller, "fi_listen", () -> Fi.listen(passive)));
    }

    /** A peer's {@code connect} step. */
    public void connect(ScenarioPeer peer) {
        append(coming, new Asker(peer, peer.life().get()));
        peer.fabricPeer().connect(passive);
    }

    /** Reads the EQ until there is a request. Null if a peer has died before its request came, as a timeout would tell. */
    public @Nullable Request nextRequest(Caller caller) {
        caller.sim()
                .waitsFor(() -> List.of(
                        all(coming).isEmpty()
                                ? Awaited.fromThread("a connection request that no peer makes")
                                : Awaited.fromLibrary("a connection request that a peer has made")));
        Loop loop = caller.sim().pollingLoop();
        while (true) {
            ApplicationFrames.lap(loop);
            requireOpen(caller, "the wait for a connection request");
            eq.read(caller);
            Request request = take(unanswered, any -> true);
            if (request != null || take(coming, Asker::isGone) != null) {
                return request;
            }
        }
    }

    void handle(Caller caller, PassiveEndpoint.Request request, List<ScenarioPeer> peers) {
        ScenarioPeer peer = peers.stream()
                .filter(each -> each.process().equals(request.peer()))
                .findFirst()
                .orElseThrow();
        caller.sim().note(() -> "gets FI_CONNREQ from " + peer.name() + " for " + seenBy(caller));
        Asker asker = take(coming, each -> each.peer().index() == peer.index());
        append(unanswered, new Request(this, request, peer, asker == null ? -1 : asker.life()));
    }

    /** A request that was read belongs to the application until it is answered. */
    @Override
    void prepareClose(Caller caller) {
        rejectAll(caller, unanswered);
        rejectAll(caller, abandoned);
    }

    private static void rejectAll(Caller caller, Ref<ImmutableList<Request>> requests) {
        for (Request request = take(requests, any -> true); request != null; request = take(requests, any -> true)) {
            request.reject(caller);
        }
    }

    private static <T> ImmutableList<T> all(Ref<ImmutableList<T>> list) {
        return requireNonNullElse(list.get(), ImmutableList.of());
    }

    private static <T> void append(Ref<ImmutableList<T>> list, T item) {
        list.set(ImmutableList.<T>builder().addAll(all(list)).add(item).build());
    }

    private static <T> @Nullable T take(Ref<ImmutableList<T>> list, Predicate<T> wanted) {
        List<T> items = new ArrayList<>(all(list));
        int index = Iterables.indexOf(items, wanted::test);
        if (index < 0) {
            return null;
        }
        T item = items.remove(index);
        list.set(ImmutableList.copyOf(items));
        return item;
    }
}
