package epsim.models.internal.libfabric.efa;

import epsim.core.Field;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.fabric.AddressVector;
import epsim.models.fabric.Errno;
import epsim.models.fabric.FabricPeer;
import epsim.models.fabric.Opened;
import epsim.models.fabric.Transfer;
import epsim.models.internal.libfabric.efa.device.RemoteAddress;
import epsim.models.internal.libfabric.efa.device.RemoteProcess;
import epsim.models.internal.libfabric.ofi.OfiLock;
import epsim.models.internal.libfabric.util.UtilAv;
import org.jspecify.annotations.Nullable;

/**
 * {@code efa_av}. Each address has an {@code efa_conn}. One that came with a stranger's request is implicit: it has no
 * {@code fi_addr_t} until the application inserts it too.
 */
@Upstream(file = "prov/efa/src/efa_av.c")
final class EfaAv extends UtilAv {
    private static final Struct AV = UtilAv.extend("efa_av");
    private static final Field REVERSE_AV = AV.listNode("cur_reverse_av");

    private static final Struct CONN = Struct.named("efa_conn");
    private static final Field CONN_ENTRY = CONN.listNode("hh");
    static final Field FI_ADDRESS = CONN.field("fi_addr");

    private final Efa efa;
    private final EfaDomain domain;

    private EfaAv(EfaDomain domain, long address, String name) {
        super(domain, address, name);
        this.domain = domain;
        efa = domain.efa;
        dlist.initHead(address, REVERSE_AV);
    }

    @Upstream("efa_av_open")
    static Opened<AddressVector> open(EfaDomain domain, String name) {
        long address = domain.efa.heap.tryCalloc(AV.size(), name, "efa_av_open");
        if (address == 0) {
            return Opened.failed(Errno.ENOMEM);
        }
        EfaAv av = new EfaAv(domain, address, name);
        if (av.init() != 0) {
            domain.efa.heap.free(address);
            return Opened.failed(Errno.ENOMEM);
        }
        return Opened.ok(av);
    }

    @Override
    @Upstream("efa_av_insert")
    public long insert(FabricPeer peer) {
        OfiLock outer = outerLock(true);
        lockBoth(outer);
        RemoteAddress remote = ((RemoteProcess) peer).address();
        long known = connectionTo(remote);
        long connection = known != 0 ? known : addConnection(remote);
        long result = connection == 0 ? Errno.ENOMEM.result() : publish(connection);
        unlockBoth(outer);
        return result;
    }

    private long publish(long connection) {
        long result = heap.read(connection, FI_ADDRESS);
        if (result == Transfer.ANY_ADDRESS) {
            result = insertAddress(connection);
            if (result >= 0) {
                heap.write(connection, FI_ADDRESS, result);
            }
        }
        return result;
    }

    /** Called while a CQ is read, and so under {@code srx_lock}. */
    @Upstream("efa_av_insert_one")
    long insertImplicitly(RemoteAddress remote) {
        OfiLock outer = efa.has(EfaFix.AV_WITHOUT_SRX_LOCK) ? domain.lock() : null;
        lockBoth(outer);
        long known = connectionTo(remote);
        long connection = known != 0 ? known : addConnection(remote);
        unlockBoth(outer);
        if (connection == 0) {
            throw efa.abort("it cannot insert a sender's address");
        }
        return connection;
    }

    @Upstream("efa_conn_alloc")
    private long addConnection(RemoteAddress remote) {
        long connection = heap.tryCalloc(CONN.size(), "efa_conn", "efa_conn_alloc");
        if (connection != 0) {
            heap.attach(connection, remote);
            heap.write(connection, FI_ADDRESS, Transfer.ANY_ADDRESS);
            dlist.insertTail(connection, CONN_ENTRY, at(REVERSE_AV));
        }
        return connection;
    }

    /** Finds a packet's sender. Builds whose AV calls do not take {@code srx_lock} take the AV's lock here. */
    @Upstream("efa_av_reverse_lookup_rdm")
    long reverseLookup(RemoteAddress remote) {
        if (!efa.has(EfaFix.AV_WITHOUT_SRX_LOCK)) {
            return connectionTo(remote);
        }
        lock().lock();
        long connection = connectionTo(remote);
        lock().unlock();
        return connection;
    }

    /** The {@code efa_conn} of an address, or NULL. */
    private long connectionTo(RemoteAddress remote) {
        return dlist.findFirstMatch(
                at(REVERSE_AV),
                CONN_ENTRY,
                connection -> remote.equals(heap.attached(connection, RemoteAddress.class)));
    }

    @Override
    @Upstream("efa_av_remove")
    public int remove(long fiAddress) {
        if (efa.has(EfaFix.AV_REMOVE_EXCLUDES_READS)) {
            domain.srxLock.lock();
        }
        OfiLock outer = outerLock(efa.has(EfaFix.AV_LOCK_ORDER));
        lockBoth(outer);
        long connection = rawAddress(fiAddress);
        if (connection != 0) {
            releaseConnection(connection);
        }
        unlockBoth(outer);
        if (efa.has(EfaFix.AV_REMOVE_EXCLUDES_READS)) {
            domain.srxLock.unlock();
        }
        return connection == 0 ? Errno.EINVAL.result() : 0;
    }

    @Upstream("efa_conn_release")
    private void releaseConnection(long connection) {
        dlist.remove(connection, CONN_ENTRY);
        boolean locksLate = efa.has(EfaFix.AV_REMOVE_LOCK)
                && !efa.has(EfaFix.AV_LOCK_ORDER)
                && !efa.has(EfaFix.AV_WITHOUT_SRX_LOCK);
        if (locksLate) {
            domain.srxLock.lock();
        }
        destroyPeers(connection);
        if (locksLate) {
            domain.srxLock.unlock();
        }
        long fiAddress = heap.read(connection, FI_ADDRESS);
        if (fiAddress != Transfer.ANY_ADDRESS) {
            removeAddress(fiAddress);
        }
        heap.free(connection);
    }

    @Upstream("efa_conn_rdm_deinit")
    private void destroyPeers(long connection) {
        if (efa.has(EfaFix.AV_WITHOUT_SRX_LOCK)) {
            epListLock().lock();
        }
        forEachEndpoint(EfaEndpoint.class, ep -> {
            ep.controlLock.lock();
            EfaPeer peer = EfaPeer.find(ep, connection);
            if (peer.address() != 0) {
                peer.destroy();
            }
            ep.controlLock.unlock();
        });
        if (efa.has(EfaFix.AV_WITHOUT_SRX_LOCK)) {
            epListLock().unlock();
        }
    }

    /** Upstream only logs the {@code -FI_EBUSY} of {@code ofi_av_close}, and frees the AV all the same. */
    @Override
    @Upstream("efa_av_close")
    public int close() {
        if (efa.has(EfaFix.BUSY_CLOSE_CHANGES_NOTHING) && isHeld()) {
            return Errno.EBUSY.result();
        }
        OfiLock outer = outerLock(efa.has(EfaFix.AV_LOCK_ORDER));
        lockBoth(outer);
        dlist.forEachSafe(at(REVERSE_AV), CONN_ENTRY, connection -> {
            releaseConnection(connection);
            return true;
        });
        unlockBoth(outer);
        cleanUp();
        heap.free(address());
        return 0;
    }

    /** The lock that a call takes before the AV's own. */
    private @Nullable OfiLock outerLock(boolean takesSrxLock) {
        if (efa.has(EfaFix.AV_WITHOUT_SRX_LOCK)) {
            return domain.lock();
        }
        return takesSrxLock ? domain.srxLock : null;
    }

    private void lockBoth(@Nullable OfiLock outer) {
        if (outer != null) {
            outer.lock();
        }
        lock().lock();
    }

    private void unlockBoth(@Nullable OfiLock outer) {
        lock().unlock();
        if (outer != null) {
            outer.unlock();
        }
    }
}
