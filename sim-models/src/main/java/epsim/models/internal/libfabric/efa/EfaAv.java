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
import epsim.models.internal.libfabric.efa.device.RemoteEfaProcess;
import epsim.models.internal.libfabric.ofi.OfiLock;
import epsim.models.internal.libfabric.util.UtilAv;

/**
 * {@code efa_av}. Each address has an {@code efa_conn}. One that came with a stranger's request is implicit: it has no
 * {@code fi_addr_t} until the application inserts it too.
 */
@Upstream(file = "prov/efa/src/efa_av.c")
final class EfaAv extends UtilAv {
    private static final Struct AV = UtilAv.extend("efa_av");
    private static final Field CUR_REVERSE_AV = AV.listNode("cur_reverse_av");

    private static final Struct CONN = Struct.named("efa_conn");
    private static final Field CONN_ENTRY = CONN.listNode("hh");
    static final Field FI_ADDR = CONN.field("fi_addr");

    private final Efa efa;
    private final EfaDomain domain;

    private EfaAv(EfaDomain domain, long address, String name) {
        super(domain, address, name);
        this.domain = domain;
        efa = domain.efa;
        dlist.initHead(address, CUR_REVERSE_AV);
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
        OfiLock outer = efa.has(EfaFix.AV_WITHOUT_SRX_LOCK) ? domain.lock() : domain.srxLock;
        outer.lock();
        lock().lock();
        RemoteAddress remote = ((RemoteEfaProcess) peer).address();
        long known = connectionTo(remote);
        long conn = known != 0 ? known : connAlloc(remote);
        long result = conn == 0 ? Errno.ENOMEM.result() : publish(conn);
        lock().unlock();
        outer.unlock();
        return result;
    }

    private long publish(long conn) {
        long result = heap.read(conn, FI_ADDR);
        if (result == Transfer.ANY_ADDRESS) {
            result = insertAddr(conn);
            if (result >= 0) {
                heap.write(conn, FI_ADDR, result);
            }
        }
        return result;
    }

    /** Called while a CQ is read, and so under {@code srx_lock}. */
    @Upstream("efa_av_insert_one")
    long insertOne(RemoteAddress remote) {
        if (efa.has(EfaFix.AV_WITHOUT_SRX_LOCK)) {
            domain.lock().lock();
        }
        lock().lock();
        long known = connectionTo(remote);
        long conn = known != 0 ? known : connAlloc(remote);
        lock().unlock();
        if (efa.has(EfaFix.AV_WITHOUT_SRX_LOCK)) {
            domain.lock().unlock();
        }
        if (conn == 0) {
            throw efa.abort("it cannot insert a sender's address");
        }
        return conn;
    }

    @Upstream("efa_conn_alloc")
    private long connAlloc(RemoteAddress remote) {
        long conn = heap.tryCalloc(CONN.size(), "efa_conn", "efa_conn_alloc");
        if (conn != 0) {
            heap.attach(conn, remote);
            heap.write(conn, FI_ADDR, Transfer.ANY_ADDRESS);
            dlist.insertTail(conn, CONN_ENTRY, at(CUR_REVERSE_AV));
        }
        return conn;
    }

    /** Finds a packet's sender. Builds whose AV calls do not take {@code srx_lock} take the AV's lock here. */
    @Upstream("efa_av_reverse_lookup_rdm")
    long reverseLookupRdm(RemoteAddress remote) {
        if (!efa.has(EfaFix.AV_WITHOUT_SRX_LOCK)) {
            return connectionTo(remote);
        }
        lock().lock();
        long conn = connectionTo(remote);
        lock().unlock();
        return conn;
    }

    /** The {@code efa_conn} of an address, or NULL. */
    private long connectionTo(RemoteAddress remote) {
        return dlist.findFirstMatch(
                at(CUR_REVERSE_AV), CONN_ENTRY, conn -> remote.equals(heap.attached(conn, RemoteAddress.class)));
    }

    @Override
    @Upstream("efa_av_remove")
    public int remove(long fiAddr) {
        if (efa.has(EfaFix.AV_REMOVE_EXCLUDES_READS)) {
            domain.srxLock.lock();
        }
        if (efa.has(EfaFix.AV_WITHOUT_SRX_LOCK)) {
            domain.lock().lock();
        } else if (efa.has(EfaFix.AV_LOCK_ORDER)) {
            domain.srxLock.lock();
        }
        lock().lock();
        long conn = rawAddress(fiAddr);
        if (conn != 0) {
            connRelease(conn);
        }
        lock().unlock();
        if (efa.has(EfaFix.AV_WITHOUT_SRX_LOCK)) {
            domain.lock().unlock();
        } else if (efa.has(EfaFix.AV_LOCK_ORDER)) {
            domain.srxLock.unlock();
        }
        if (efa.has(EfaFix.AV_REMOVE_EXCLUDES_READS)) {
            domain.srxLock.unlock();
        }
        return conn == 0 ? Errno.EINVAL.result() : 0;
    }

    @Upstream("efa_conn_release")
    private void connRelease(long conn) {
        dlist.remove(conn, CONN_ENTRY);
        if (efa.has(EfaFix.AV_REMOVE_LOCK) && !efa.has(EfaFix.AV_LOCK_ORDER) && !efa.has(EfaFix.AV_WITHOUT_SRX_LOCK)) {
            // 2.3.1 takes srx_lock inside the AV's lock, while a CQ read takes the two the other way round.
            domain.srxLock.lock();
            connRdmDeinit(conn);
            domain.srxLock.unlock();
        } else {
            connRdmDeinit(conn);
        }
        long fiAddr = heap.read(conn, FI_ADDR);
        if (fiAddr != Transfer.ANY_ADDRESS) {
            removeAddr(fiAddr);
        }
        heap.free(conn);
    }

    @Upstream("efa_conn_rdm_deinit")
    private void connRdmDeinit(long conn) {
        if (efa.has(EfaFix.AV_WITHOUT_SRX_LOCK)) {
            epListLock().lock();
        }
        forEachEndpoint(EfaRdmEp.class, ep -> {
            ep.ctrlLock.lock();
            EfaRdmPeer peer = EfaRdmPeer.peerMapLookup(ep, conn);
            if (peer.address() != 0) {
                peer.destroy();
            }
            ep.ctrlLock.unlock();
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
        if (efa.has(EfaFix.AV_WITHOUT_SRX_LOCK)) {
            domain.lock().lock();
        } else if (efa.has(EfaFix.AV_LOCK_ORDER)) {
            domain.srxLock.lock();
        }
        lock().lock();
        dlist.forEachSafe(at(CUR_REVERSE_AV), CONN_ENTRY, conn -> {
            connRelease(conn);
            return true;
        });
        lock().unlock();
        if (efa.has(EfaFix.AV_WITHOUT_SRX_LOCK)) {
            domain.lock().unlock();
        } else if (efa.has(EfaFix.AV_LOCK_ORDER)) {
            domain.srxLock.unlock();
        }
        ofiAvClose();
        heap.free(address());
        return 0;
    }
}
