package epsim.models.internal.libfabric.tcp;

import epsim.core.Field;
import epsim.core.Heap;
import epsim.models.internal.libfabric.ofi.Dlist;
import epsim.models.internal.libfabric.tcp.socket.RemotePeer;
import epsim.models.internal.libfabric.util.UtilEp;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * An RDM endpoint's {@code conn_idx_map}: at most one connection for each peer. The caller holds the endpoint's lock.
 */
public final class ConnectionMap {
    private final Heap heap;
    private final Dlist dlist;
    private final UtilEp owner;
    private final long head;

    /** An empty map in the list head {@code field} of {@code owner}. */
    public ConnectionMap(Heap heap, UtilEp owner, Field field) {
        this.heap = heap;
        this.owner = owner;
        dlist = new Dlist(heap);
        head = owner.at(field);
        dlist.initHead(owner.address(), field);
    }

    public RxmAv av() {
        return owner.boundAv(RxmAv.class);
    }

    public @Nullable Connection find(long peer) {
        return findByPeer(each -> each == peer);
    }

    /** The connection to the {@link RemotePeer} that has this address. */
    public @Nullable Connection findTo(long remote) {
        return findByPeer(each -> av().remoteOf(each).address() == remote);
    }

    private @Nullable Connection findByPeer(LongPredicate wanted) {
        long found = dlist.findFirstMatch(head, Connection.NODE, each -> wanted.test(heap.read(each, Connection.PEER)));
        return found == 0 ? null : new Connection(heap, found);
    }

    /** The connection to a peer, which is made without an endpoint if there is none. Null if memory is short. */
    public @Nullable Connection add(long peer) {
        Connection known = find(peer);
        long slot = known == null ? av().allocateConnection(peer) : 0;
        if (slot == 0) {
            return known;
        }
        Connection connection = new Connection(heap, slot);
        connection.set(Connection.PEER, peer);
        connection.set(Connection.OWNER, owner.address());
        connection.set(Connection.STATE, 0);
        String name = nameOf(connection);
        heap.rename(slot, () -> name + ".conn");
        dlist.insertTail(slot, Connection.NODE, head);
        return connection;
    }

    /** The name of the connection's MSG endpoint in reports: {@code ep.remote}. */
    public String nameOf(Connection connection) {
        return owner.name() + "." + remoteOf(connection).name();
    }

    public RemotePeer remoteOf(Connection connection) {
        return av().remoteOf(connection.get(Connection.PEER));
    }

    public void free(Connection connection) {
        dlist.remove(connection.address(), Connection.NODE);
        av().freeConnection(connection.address(), connection.get(Connection.PEER));
    }

    /** Lets {@code close} close each connection, and frees it. */
    public void freeAll(Consumer<Connection> close) {
        dlist.forEachSafe(head, Connection.NODE, slot -> {
            Connection connection = new Connection(heap, slot);
            close.accept(connection);
            free(connection);
            return true;
        });
    }
}
