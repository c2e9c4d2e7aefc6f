package epsim.models.internal.libfabric.efa;

import epsim.core.Channel;
import epsim.core.Field;
import epsim.core.Ref;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.fabric.AddressVector;
import epsim.models.fabric.Domain;
import epsim.models.fabric.Errno;
import epsim.models.fabric.Fid;
import epsim.models.fabric.MemoryRegion;
import epsim.models.fabric.Opened;
import epsim.models.internal.libfabric.ofi.BufPool;
import epsim.models.internal.libfabric.ofi.Genlock;
import epsim.models.internal.libfabric.ofi.OfiAtomic;
import epsim.models.internal.libfabric.util.UtilDomain;
import java.util.function.LongFunction;
import java.util.jar.Attributes;
import org.jspecify.annotations.Nullable;

/** {@code efa_domain}. Its {@code srx_lock} guards the data path of all its endpoints. */
@Upstream(file = "prov/efa/src/efa_domain.c")
public abstract class EfaDomain extends UtilDomain {
    private static final Struct DOMAIN = UtilDomain.extend("efa_domain");
    private static final Field SRX_LOCK = DOMAIN.field("srx_lock");
    private static final WorkLists.Layout WORK_LISTS = WorkLists.Layout.in(DOMAIN);
    static final Field NUM_READ_MSG_IN_FLIGHT = DOMAIN.field("num_read_msg_in_flight");
    private static final Field IBV_MR_REG_CT = DOMAIN.field("ibv_mr_reg_ct");
    private static final Field LIST_ENTRY = DOMAIN.listNode("list_entry");
    private static final Field IBV_PD = DOMAIN.field("ibv_pd");

    static final Struct PD = Struct.named("ibv_pd");
    private static final Field CONTEXT = PD.field("context");

    public final Efa efa;
    public final Genlock srxLock;
    final WorkLists work;
    final long qpTable;
    public final EfaAh addressHandles;
    /** The application's open regions. */
    final Channel<EfaMr> regions;

    private final OfiAtomic registrations;
    /** Null in the builds that allocate each region on its own. */
    private final Ref<BufPool> regionPool;

    protected EfaDomain(Efa efa, long address, String name, Attributes attributes) {
        super(efa.sim, address, name, attributes, efa.util, Genlock.Type.MUTEX);
        this.efa = efa;
        qpTable = efa.has(EfaFix.DEVICE_QP_TABLE) ? efa.qpTable : heap.calloc(BaseEp.QP_TABLE_SIZE, name + ".qp_table");
        boolean onlyIfSafe = efa.has(EfaFix.SRX_LOCK_ONLY_THREAD_SAFE) || !efa.has(EfaFix.SRX_LOCK_FOR_COMPLETION);
        boolean locks =
                onlyIfSafe ? attributes.threading() == Threading.SAFE : attributes.threading() != Threading.DOMAIN;
        srxLock = new Genlock(sim, name + ".srx_lock", at(SRX_LOCK), locks ? Genlock.Type.MUTEX : Genlock.Type.NOOP);
        work = WORK_LISTS.init(dlist, address);
        addressHandles = new EfaAh(this);
        regions = efa.sim.channel();
        registrations = new OfiAtomic(sim, name, address, IBV_MR_REG_CT);
        regionPool = sim.ref();
        set(IBV_PD, efa.protectionDomain);
    }

    @Upstream("efa_domain_open")
    public static Opened<Domain> open(Efa efa, String name, LongFunction<EfaDomain> construct) {
        long address = efa.heap.tryCalloc(DOMAIN.size(), name, "efa_domain_open");
        if (address == 0) {
            return Opened.failed(Errno.ENOMEM);
        }
        BufPool regions = null;
        if (efa.has(EfaFix.REGIONS_FROM_POOL)) {
            regions = BufPool.create(efa.sim, name + ".mr_pool", new BufPool.Attributes(EfaMr.SIZE, 64, 0, 0));
            if (regions == null) {
                efa.heap.free(address);
                return Opened.failed(Errno.ENOMEM);
            }
        }
        EfaDomain domain = construct.apply(address);
        domain.regionPool.set(regions);
        domain.changeDomainList(
                EfaFix.DOMAIN_OPEN_LOCKS_LIST, () -> efa.dlist.insertTail(address, LIST_ENTRY, efa.domainList));
        return Opened.ok(domain);
    }

    private void changeDomainList(EfaFix locks, Runnable change) {
        if (efa.has(locks)) {
            efa.domainListLock.lock();
        }
        change.run();
        if (efa.has(locks)) {
            efa.domainListLock.unlock();
        }
    }

    /** Memory for an {@code efa_mr}, or NULL. */
    long allocRegion(String name) {
        BufPool pool = regionPool.get();
        if (pool == null) {
            return heap.tryCalloc(EfaMr.SIZE, name, "efa_mr_regattr");
        }
        lock().lock();
        long region = pool.alloc();
        lock().unlock();
        return region;
    }

    void freeRegion(long region) {
        BufPool pool = regionPool.get();
        if (pool == null) {
            heap.free(region);
        } else {
            lock().lock();
            pool.free(region);
            lock().unlock();
        }
    }

    /** Upstream only logs the count. It also counts the provider's own regions, which the model does not. */
    void countRegistrations(int change) {
        if (!efa.has(EfaFix.REGISTRATION_COUNT_IS_ATOMIC)) {
            add(IBV_MR_REG_CT, change);
        } else if (change > 0) {
            registrations.increment();
        } else {
            registrations.decrement();
        }
    }

    @Override
    public Opened<AddressVector> openAddressVector(String name) {
        return EfaAv.open(this, name);
    }

    @Override
    public Opened<Fid> registerMemory(String name, long buffer, long length) {
        return EfaMr.regattr(this, name, buffer, length, Fid.class);
    }

    @Override
    public Opened<MemoryRegion> registerTarget(String name, long buffer, long length) {
        return EfaMr.regattr(this, name, buffer, length, MemoryRegion.class);
    }

    /** The descriptor that an application passes with this buffer: that of its region, or null if it has none. */
    public final @Nullable EfaMr descriptorOf(long buffer) {
        for (EfaMr region : regions.snapshot()) {
            if (region.holds(buffer)) {
                return region;
            }
        }
        return null;
    }

    @Upstream(value = "efa_mr_reg_impl", file = "prov/efa/src/efa_mr.c")
    void mrRegImpl() {
        mrRegIbvMr();
    }

    @Upstream(value = "efa_mr_reg_ibv_mr", file = "prov/efa/src/efa_mr.c")
    private void mrRegIbvMr() {
        useProtectionDomain();
    }

    /** Making a QP, an address handle or a memory region begins with this. */
    void useProtectionDomain() {
        heap.read(get(IBV_PD), CONTEXT);
    }

    /** Upstream asks whether the domain is in use only after it has given up its share of the device. */
    @Override
    @Upstream("efa_domain_close")
    public int close() {
        if (efa.has(EfaFix.BUSY_CLOSE_CHANGES_NOTHING) && isHeld()) {
            return Errno.EBUSY.result();
        }
        changeDomainList(EfaFix.DOMAIN_CLOSE_LOCKS_LIST, () -> dlist.remove(address(), LIST_ENTRY));
        if (efa.has(EfaFix.AH_PER_DOMAIN)) {
            lock().lock();
            addressHandles.destroyAll();
            lock().unlock();
        }
        set(IBV_PD, 0);
        int result = ofiDomainClose();
        if (result != 0 && !efa.has(EfaFix.DOMAIN_CLOSE_NEVER_REFUSES)) {
            return result;
        }
        srxLock.destroy();
        BufPool pool = regionPool.get();
        if (pool != null) {
            pool.destroy();
        }
        if (!efa.has(EfaFix.DEVICE_QP_TABLE)) {
            heap.free(qpTable);
        }
        heap.free(address());
        return 0;
    }
}
