package epsim.models.internal.libfabric.efa;

import com.google.common.collect.Lists;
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
import java.util.ArrayList;
import java.util.List;

/**
 * {@code efa_av}. Each address has an {@code efa_conn}. One that came with a stranger's request is implicit: it has no
 * {@code fi_addr_t} until the application inserts it too.
 */
@Upstream(file = "prov/efa/src/efa_av.c")
public final class EfaAv extends UtilAv {
    private static final Struct AV = UtilAv.extend("efa_av");
    private static final Field CUR_REVERSE_AV = AV.listNode("cur_reverse_av");

    private static final Struct CONN = Struct.named("efa_conn");
    private static final Field CONN_ENTRY = CONN.listNode("hh");
    public static final Field FI_ADDR = CONN.field("fi_addr");
    static final Field EP_PEER_MAP = CONN.listNode("ep_peer_map");
    public static final Field AH = CONN.field("ah");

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
        boolean upstreamTakesSrxLock = efa.has(EfaFix.IMPLICIT_AV) && !efa.has(EfaFix.AV_WITHOUT_SRX_LOCK);
        List<OfiLock> locks = lockAll(upstreamTakesSrxLock || efa.has(EfaFix.AV_INSERT_EXCLUDES_READS));
        RemoteAddress remote = ((RemoteEfaProcess) peer).address();
        long known = connectionTo(remote);
        long result;
        if (known != 0 && efa.has(EfaFix.IMPLICIT_AV) && heap.read(known, FI_ADDR) == Transfer.ANY_ADDRESS) {
            result = connImplicitToExplicit(known);
        } else {
            long conn = known != 0 ? known : connAlloc(remote, false);
            result = conn == 0 ? Errno.ENOMEM.result() : publish(conn);
            if (result < 0 && conn != known) {
                // Upstream asks for the AV's entry first, so without one it has made no conn.
                connRelease(conn, /* holdsSrxLock= */ true);
            }
        }
        unlockAll(locks);
        return result;
    }

    /** Takes the locks of a call that changes the AV, in upstream's order, and returns them. */
    private List<OfiLock> lockAll(boolean withSrxLock) {
        List<OfiLock> locks = new ArrayList<>(3);
        // From 2.4.0 only an RDM domain takes it.
        if (withSrxLock && (domain instanceof RdmDomain || !efa.has(EfaFix.AV_LOCK_ORDER))) {
            locks.add(domain.srxLock);
        }
        if (efa.has(EfaFix.AV_WITHOUT_SRX_LOCK)) {
            locks.add(domain.lock());
        }
        locks.add(lock());
        locks.forEach(OfiLock::lock);
        return locks;
    }

    private static void unlockAll(List<OfiLock> locks) {
        Lists.reverse(locks).forEach(OfiLock::unlock);
    }

    /** Tells each endpoint's receive context, without checking that it has one, whose its waiting messages are. */
    @Upstream("efa_conn_implicit_to_explicit")
    private long connImplicitToExplicit(long conn) {
        long result = publish(conn);
        if (result >= 0) {
            epListLock().lock();
            forEachEndpoint(EfaRdmEp.class, ep -> {
                if (!efa.has(EfaFix.INSERT_SKIPS_MISSING_SRX) || ep.get(EfaRdmEp.PEER_SRX_EP) != 0) {
                    ep.peerSrx().foreachUnspec();
                }
            });
            epListLock().unlock();
        }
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
        List<OfiLock> locks = lockAll(false);
        long known = connectionTo(remote);
        long conn = known != 0 ? known : connAlloc(remote, efa.has(EfaFix.IMPLICIT_AV));
        unlockAll(locks);
        if (conn == 0) {
            throw efa.abort("it cannot insert a sender's address");
        }
        return conn;
    }

    @Upstream("efa_conn_alloc")
    private long connAlloc(RemoteAddress remote, boolean implicit) {
        long ah = domain.addressHandles.tryAlloc(remote);
        if (ah == 0) {
            return 0;
        }
        // It also stands for the entry of the reverse AV, which is the last allocation.
        long conn = heap.tryCalloc(CONN.size(), "efa_conn", "efa_conn_alloc");
        if (conn == 0) {
            if (implicit && !efa.has(EfaFix.FAILED_CONN_KEEPS_LOCK)) {
                domain.srxLock.lock();
                domain.srxLock.unlock();
            }
            domain.addressHandles.release(ah);
            return 0;
        }
        heap.attach(conn, remote);
        heap.write(conn, AH, ah);
        heap.write(conn, FI_ADDR, Transfer.ANY_ADDRESS);
        dlist.initHead(conn, EP_PEER_MAP);
        dlist.insertTail(conn, CONN_ENTRY, at(CUR_REVERSE_AV));
        return conn;
    }

    /** Finds a packet's sender. Only af8ddbe92 takes the AV's lock here. */
    @Upstream("efa_av_reverse_lookup_rdm")
    public long reverseLookupRdm(RemoteAddress remote) {
        if (!efa.has(EfaFix.AV_WITHOUT_SRX_LOCK)) {
            return connectionTo(remote);
        }
        lock().lock();
        long conn = connectionTo(remote);
        lock().unlock();
        return conn;
    }

    /** The {@code efa_conn} of an address, or NULL. */
    public long connectionTo(RemoteAddress remote) {
        return dlist.findFirstMatch(
                at(CUR_REVERSE_AV), CONN_ENTRY, conn -> remote.equals(heap.attached(conn, RemoteAddress.class)));
    }

    @Override
    @Upstream("efa_av_remove")
    public int remove(long fiAddr) {
        boolean withSrxLock = releasesUnderSrxLock() || efa.has(EfaFix.AV_REMOVE_EXCLUDES_READS);
        List<OfiLock> locks = lockAll(withSrxLock);
        long conn = rawAddress(fiAddr);
        if (conn != 0) {
            connRelease(conn, withSrxLock);
        }
        unlockAll(locks);
        return conn == 0 ? Errno.EINVAL.result() : 0;
    }

    /** 2.4.0 to 2.6.0. */
    private boolean releasesUnderSrxLock() {
        return efa.has(EfaFix.AV_LOCK_ORDER) && !efa.has(EfaFix.AV_WITHOUT_SRX_LOCK);
    }

    @Upstream("efa_conn_release")
    private void connRelease(long conn, boolean holdsSrxLock) {
        long ah = heap.read(conn, AH);
        // The key of the reverse AV.
        heap.read(ah, EfaAh.AHN);
        dlist.remove(conn, CONN_ENTRY);
        if (efa.has(EfaFix.AV_REMOVE_LOCK) && !holdsSrxLock && !efa.has(EfaFix.AV_WITHOUT_SRX_LOCK)) {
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
        domain.addressHandles.release(ah);
    }

    @Upstream("efa_conn_rdm_deinit")
    private void connRdmDeinit(long conn) {
        if (!(domain instanceof RdmDomain)) {
            return;
        }
        if (PeerMap.isInConn(efa)) {
            dlist.forEachSafe(EP_PEER_MAP.in(conn), EfaRdmPeer.CONN_ENTRY, peer -> {
                new EfaRdmPeer(efa, peer).endpoint().peers.remove(conn);
                return true;
            });
        } else if (efa.has(EfaFix.AV_WITHOUT_SRX_LOCK)) {
            epListLock().lock();
            forEachEndpoint(EfaRdmEp.class, ep -> ep.peers.remove(conn));
            epListLock().unlock();
        } else {
            forEachEndpoint(EfaRdmEp.class, ep -> ep.peers.remove(conn));
        }
    }

    /** Upstream frees the AV even if {@code ofi_av_close} refuses. Closing the implicit AV then overwrites the error. */
    @Override
    @Upstream("efa_av_close")
    public int close() {
        if (efa.has(EfaFix.BUSY_CLOSE_CHANGES_NOTHING) && isHeld()) {
            return Errno.EBUSY.result();
        }
        List<OfiLock> locks = lockAll(releasesUnderSrxLock());
        dlist.forEachSafe(at(CUR_REVERSE_AV), CONN_ENTRY, conn -> {
            connRelease(conn, releasesUnderSrxLock());
            return true;
        });
        unlockAll(locks);
        int result = ofiAvClose();
        heap.free(address());
        return efa.has(EfaFix.IMPLICIT_AV) ? 0 : result;
    }
}
