package epsim.models.internal.libfabric.util;

import epsim.core.Field;
import epsim.core.Heap;
import epsim.models.internal.libfabric.api.RemotePeer;
import epsim.models.internal.libfabric.ofi.Dlist;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * An RDM endpoint's {@code conn_idx_map}: at most one connection for each peer. The caller holds the endpoint's lock.
 */
public final class RdmConnMap {
    private final Heap heap;
    private final Dlist dlist;
    private final UtilEp owner;
    private final long head;

    /** An empty map in the list head {@code field} of {@code owner}. */
    public RdmConnMap(Heap heap, UtilEp owner, Field field) {
        this.heap = heap;
        this.owner = owner;
        dlist = new Dlist(heap);
        head = owner.at(field);
        dlist.initHead(owner.address(), field);
    }

    public RxmAv av() {
        return owner.boundAv(RxmAv.class);
    }

    public @Nullable RdmConn find(long peer) {
        return findByPeer(each -> each == peer);
    }

    /** The connection to the {@link RemotePeer} that has this address. */
    public @Nullable RdmConn findTo(long remote) {
        return findByPeer(each -> av().remoteOf(each).address() == remote);
    }

    private @Nullable RdmConn findByPeer(LongPredicate wanted) {
        long found = dlist.findFirstMatch(head, RdmConn.NODE, each -> wanted.test(heap.read(each, RdmConn.PEER)));
        return found == 0 ? null : new RdmConn(heap, found);
    }

    /** The connection to a peer, which is made without an endpoint if there is none. Null if memory is short. */
    public @Nullable RdmConn add(long peer) {
        RdmConn known = find(peer);
        long slot = known == null ? av().allocConn(peer) : 0;
        if (slot == 0) {
            return known;
        }
        RdmConn connection = new RdmConn(heap, slot);
        connection.set(RdmConn.PEER, peer);
        connection.set(RdmConn.OWNER, owner.address());
        connection.set(RdmConn.STATE, 0);
        dlist.initHead(slot, RdmConn.DEFERRED_SAR_MSGS);
        String name = nameOf(connection);
        heap.rename(slot, () -> name + ".conn");
        dlist.insertTail(slot, RdmConn.NODE, head);
        return connection;
    }

    /** The name of the connection's MSG endpoint in reports: {@code ep.remote}. */
    public String nameOf(RdmConn connection) {
        return owner.name() + "." + remoteOf(connection).name();
    }

    public RemotePeer remoteOf(RdmConn connection) {
        return av().remoteOf(connection.get(RdmConn.PEER));
    }

    public void free(RdmConn connection) {
        dlist.remove(connection.address(), RdmConn.NODE);
        av().freeConn(connection.address(), connection.get(RdmConn.PEER));
    }

    /** Lets {@code close} close each connection, and frees it. */
    public void freeAll(Consumer<RdmConn> close) {
        dlist.forEachSafe(head, RdmConn.NODE, slot -> {
            RdmConn connection = new RdmConn(heap, slot);
            close.accept(connection);
            free(connection);
            return true;
        });
    }
}
