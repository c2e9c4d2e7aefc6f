package epsim.models.internal.libfabric.shm;

import epsim.core.Field;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.fabric.Errno;
import epsim.models.fabric.FabricPeer;
import epsim.models.internal.libfabric.ofi.Genlock;
import epsim.models.internal.libfabric.ofi.OfiLock;
import epsim.models.internal.libfabric.util.Allocation;
import epsim.models.internal.libfabric.util.UtilAv;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** {@code smr_av}. An address in it is an id of its {@link SmrMap}; util's model gets that id plus one. */
@Upstream(file = "prov/shm/src/smr_av.c")
final class SmrAv extends UtilAv {
    private static final Struct AV = UtilAv.extend("smr_av");
    private static final Field MAP_LOCK = AV.field("smr_map.lock");

    /** What an entry of the AV holds. */
    private enum Entry implements Table.Column {
        ID;

        @Override
        public long initial() {
            return -1;
        }
    }

    final SmrMap map;

    private final Shm shm;
    private final Table<Entry> entries;

    private SmrAv(SmrDomain domain, long address, String name) {
        super(domain, address, name);
        shm = domain.shm;
        entries = new Table<>(sim);
        // From 2.5 the map has no lock of its own, and its callers hold the AV's.
        OfiLock mapLock = shm.lendsCommands
                ? OfiLock.NONE
                : new Genlock(sim, name + ".smr_map.lock", at(MAP_LOCK), Genlock.Type.SPINLOCK);
        map = new SmrMap(shm, this, mapLock);
    }

    @Upstream("smr_av_open")
    static @Nullable SmrAv open(SmrDomain domain, String name) {
        return Allocation.create(domain.shm.heap, AV, name, "smr_av_open", address -> {
            SmrAv av = new SmrAv(domain, address, name);
            return av.init() == 0 ? av : null;
        });
    }

    /** The AV's lock where it guards the map, which is from 2.5. */
    OfiLock lockOfMap() {
        return shm.lendsCommands ? lock() : OfiLock.NONE;
    }

    /** {@code smr_addr_lookup}, which takes no lock. */
    long idOf(long fiAddress) {
        touch();
        return entries.get(fiAddress, Entry.ID);
    }

    @Override
    @Upstream("smr_av_insert")
    public long insert(FabricPeer peer) {
        OfiLock entriesLock = shm.lendsCommands ? OfiLock.NONE : lock();
        lockOfMap().lock();
        long id = map.add(((ShmPeer) peer).number);
        entriesLock.lock();
        long address = insertAddr(id + 1);
        entriesLock.unlock();
        if (address < 0) {
            map.delete(id);
        } else {
            entries.set(address, Entry.ID, id);
            map.setAddress(id, address);
            forEachEp(ep -> announce(ep, id));
        }
        lockOfMap().unlock();
        return address;
    }

    private void announce(SmrEp ep, long id) {
        if (!shm.hasOrInherits(ShmFix.SHM_MAP_ON_FIRST_USE)) {
            map.mapToEndpoint(ep, id);
        }
        map.shareSarBuffers(ep);
        boolean locks = shm.has(ShmFix.SHM_INSERT_LOCKS_SRX) && !shm.has(ShmFix.SHM_INSERT_WITHOUT_EP_LOCK);
        OfiLock srxLock = locks ? ep.lock() : OfiLock.NONE;
        srxLock.lock();
        ep.srx().foreachUnspec(entry -> CmdCtx.of(ep, entry).fileUnderSource());
        srxLock.unlock();
    }

    @Override
    @Upstream("smr_av_remove")
    public int remove(long address) {
        lock().lock();
        long id = idOf(address);
        int result = removeAddr(address);
        if (result == 0) {
            map.delete(id);
            forEachEp(ep -> {
                if (!shm.hasOrInherits(ShmFix.SHM_UNMAP_REGION)) {
                    map.unmapFromEndpoint(ep, id);
                }
                map.shareSarBuffers(ep);
            });
        }
        lock().unlock();
        return result;
    }

    /** Upstream walks the list without its lock, and takes every endpoint on it to be enabled. */
    void forEachEp(Consumer<SmrEp> body) {
        if (!shm.has(ShmFix.SHM_AV_SKIPS_UNREADY_ENDPOINTS)) {
            forEachEndpoint(SmrEp.class, body);
            return;
        }
        epListLock().lock();
        forEachEndpoint(SmrEp.class, ep -> {
            if (ep.isReady()) {
                body.accept(ep);
            }
        });
        epListLock().unlock();
    }

    @Override
    @Upstream("smr_av_close")
    public int close() {
        if (shm.has(ShmFix.SHM_BUSY_AV_KEEPS_PEERS) && isHeld()) {
            return Errno.EBUSY.result();
        }
        if (shm.lendsCommands) {
            map.cleanUp();
        }
        int result = ofiAvClose();
        if (result != 0) {
            return result;
        }
        if (!shm.lendsCommands) {
            map.cleanUp();
        }
        map.unmapRetired();
        heap.free(address());
        return 0;
    }
}
