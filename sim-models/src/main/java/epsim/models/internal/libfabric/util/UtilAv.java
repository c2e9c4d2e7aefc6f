package epsim.models.internal.libfabric.util;

import epsim.core.Field;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.fabric.AddressVector;
import epsim.models.fabric.Errno;
import epsim.models.internal.libfabric.ofi.BufPool;
import epsim.models.internal.libfabric.ofi.Genlock;
import epsim.models.internal.libfabric.ofi.OfiLock;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;

/** {@code util_av}. A peer's raw address is any number but 0 that the provider uses for it. */
@Upstream(file = "prov/util/src/util_av.c")
public abstract class UtilAv extends UtilObject implements AddressVector {
    private static final Struct AV = UtilObject.extend("util_av");
    private static final Field LOCK = AV.field("lock");
    private static final Field EP_LIST = AV.listNode("ep_list");
    private static final Field EP_LIST_LOCK = AV.field("ep_list_lock");
    private static final Field HASH = AV.listNode("hash");
    private static final Field ENTRY_POOL = AV.field("av_entry_pool");

    private static final Struct ENTRY = Struct.named("util_av_entry");
    private static final Field HASH_NODE = ENTRY.listNode("hh");
    private static final Field USE_CNT = ENTRY.field("use_cnt");
    private static final Field RAW_ADDRESS = ENTRY.field("data");
    private static final Field CONTEXT = ENTRY.field("context");

    private final UtilDomain domain;
    private final OfiLock lock;
    private final OfiLock epListLock;

    /** The part of {@code ofi_av_init} that cannot fail. Call {@link #init} next. */
    protected UtilAv(UtilDomain domain, long address, String name) {
        super(domain.sim(), address, name);
        this.domain = domain;
        boolean serialized = domain.attributes().threading() == UtilDomain.Threading.DOMAIN;
        Genlock.Type type = serialized ? domain.progressLockType() : Genlock.Type.MUTEX;
        lock = domain.version().lateOptionalLock(UtilFix.UTIL_AV_GENLOCK, sim, name + ".lock", at(LOCK), type);
        epListLock = domain.version()
                .lateOptionalLock(
                        UtilFix.UTIL_GENLOCKS,
                        sim,
                        name + ".ep_list_lock",
                        at(EP_LIST_LOCK),
                        serialized && !domain.version().has(UtilFix.UTIL_LIST_LOCKS_RESTORED)
                                ? Genlock.Type.NOOP
                                : domain.progressLockType());
        dlist.initHead(address, EP_LIST);
        dlist.initHead(address, HASH);
    }

    /** Begins the layout of a provider's AV. */
    public static Struct extend(String name) {
        return after(name, "util_av", AV.size());
    }

    /** Returns 0 or {@code -FI_ENOMEM}. */
    @Upstream("ofi_av_init")
    public final int init() {
        BufPool pool = BufPool.create(sim, name() + ".av_entry_pool", new BufPool.Attributes(ENTRY.size(), 16, 0, 0));
        if (pool == null) {
            return Errno.ENOMEM.result();
        }
        heap.attach(pool.address(), pool);
        set(ENTRY_POOL, pool.address());
        domain.hold();
        return 0;
    }

    /** Returns {@code -FI_EBUSY} while an endpoint is bound. */
    @Upstream("ofi_av_close")
    protected final int ofiAvClose() {
        if (isHeld()) {
            return Errno.EBUSY.result();
        }
        epListLock.destroy();
        domain.release();
        lock.destroy();
        entries().destroy();
        return 0;
    }

    public final UtilDomain domain() {
        return domain;
    }

    public final OfiLock lock() {
        return lock;
    }

    public final OfiLock epListLock() {
        return epListLock;
    }

    /** Visits each bound endpoint. The caller holds {@link #epListLock}, where upstream does. */
    public final <T> void forEachEndpoint(Class<T> type, Consumer<T> body) {
        dlist.forEach(at(EP_LIST), UtilEp.AV_ENTRY, endpoint -> {
            body.accept(heap.attached(endpoint, type));
            return true;
        });
    }

    final long endpointList() {
        return at(EP_LIST);
    }

    /** Returns the {@code fi_addr_t}, the same for each insertion of one address, or an error. The caller locks. */
    @Upstream("ofi_av_insert_addr")
    protected final long insertAddr(long rawAddress) {
        return insertAddress(rawAddress, BufPool::alloc);
    }

    /** As {@link #insertAddr}, where a new address must get the {@code fi_addr_t} that it has in another AV. */
    @Upstream("ofi_av_insert_addr_at")
    public final long insertAddrAt(long rawAddress, long fiAddress) {
        return insertAddress(rawAddress, pool -> pool.allocAt((int) fiAddress));
    }

    private long insertAddress(long rawAddress, ToLongFunction<BufPool> allocate) {
        long entry = entryOf(rawAddress);
        if (entry == 0) {
            entry = allocate.applyAsLong(entries());
            if (entry == 0) {
                return Errno.ENOMEM.result();
            }
            heap.write(entry, RAW_ADDRESS, rawAddress);
            dlist.insertTail(entry, HASH_NODE, at(HASH));
        }
        heap.add(entry, USE_CNT, 1);
        return entries().indexOf(entry);
    }

    /** The raw addresses, in the order of their first insertion. */
    protected final List<Long> rawAddresses() {
        List<Long> all = new ArrayList<>();
        dlist.forEach(at(HASH), HASH_NODE, entry -> all.add(heap.read(entry, RAW_ADDRESS)));
        return all;
    }

    /** Undoes one insertion. The caller locks. */
    @Upstream("ofi_av_remove_addr")
    protected final int removeAddr(long fiAddress) {
        long entry = entryAt(fiAddress);
        if (entry == 0) {
            return Errno.EINVAL.result();
        }
        if (heap.add(entry, USE_CNT, -1) == 0) {
            dlist.remove(entry, HASH_NODE);
            entries().free(entry);
        }
        return 0;
    }

    /** How many insertions of this address have not been undone. */
    public final long useCount(long fiAddress) {
        long entry = entryAt(fiAddress);
        return entry == 0 ? 0 : heap.read(entry, USE_CNT);
    }

    /** {@code ofi_av_get_addr}: the raw address, or 0 if {@code fiAddress} is not in use. */
    public final long rawAddress(long fiAddress) {
        long entry = entryAt(fiAddress);
        return entry == 0 ? 0 : heap.read(entry, RAW_ADDRESS);
    }

    /** The {@code fi_addr_t} of a raw address, or -1. */
    @Upstream("ofi_av_lookup_fi_addr_unsafe")
    public final long fiAddress(long rawAddress) {
        long entry = entryOf(rawAddress);
        return entry == 0 ? -1 : entries().indexOf(entry);
    }

    /** {@code ofi_av_addr_context}: the pointer that the provider keeps with an address. It takes no lock. */
    protected final long context(long fiAddress) {
        return heap.read(entries().getIbuf((int) fiAddress), CONTEXT);
    }

    protected final void setContext(long fiAddress, long context) {
        heap.write(entries().getIbuf((int) fiAddress), CONTEXT, context);
    }

    private long entryOf(long rawAddress) {
        return dlist.findFirstMatch(at(HASH), HASH_NODE, entry -> heap.read(entry, RAW_ADDRESS) == rawAddress);
    }

    private long entryAt(long fiAddress) {
        long entry = fiAddress < 0 ? 0 : entries().getIbuf((int) fiAddress);
        return entry != 0 && heap.read(entry, USE_CNT) != 0 ? entry : 0;
    }

    private BufPool entries() {
        return heap.attached(get(ENTRY_POOL), BufPool.class);
    }
}
