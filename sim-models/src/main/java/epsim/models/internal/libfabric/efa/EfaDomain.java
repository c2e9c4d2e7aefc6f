package epsim.models.internal.libfabric.efa;

import epsim.core.Channel;
import epsim.core.Field;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.fabric.AddressVector;
import epsim.models.fabric.Domain;
import epsim.models.fabric.Errno;
import epsim.models.fabric.Fid;
import epsim.models.fabric.MemoryRegion;
import epsim.models.fabric.Opened;
import epsim.models.internal.libfabric.ofi.Genlock;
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
        set(IBV_PD, efa.protectionDomain);
    }

    @Upstream("efa_domain_open")
    public static Opened<Domain> open(Efa efa, String name, LongFunction<EfaDomain> construct) {
        long address = efa.heap.tryCalloc(DOMAIN.size(), name, "efa_domain_open");
        return address == 0 ? Opened.failed(Errno.ENOMEM) : Opened.ok(construct.apply(address));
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
        if (efa.has(EfaFix.AH_PER_DOMAIN)) {
            addressHandles.destroyAll();
        }
        set(IBV_PD, 0);
        int result = ofiDomainClose();
        if (result != 0 && !efa.has(EfaFix.DOMAIN_CLOSE_NEVER_REFUSES)) {
            return result;
        }
        srxLock.destroy();
        if (!efa.has(EfaFix.DEVICE_QP_TABLE)) {
            heap.free(qpTable);
        }
        heap.free(address());
        return 0;
    }
}
