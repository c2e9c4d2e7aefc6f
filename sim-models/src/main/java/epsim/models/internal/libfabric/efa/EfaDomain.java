package epsim.models.internal.libfabric.efa;

import epsim.core.Field;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.fabric.AddressVector;
import epsim.models.fabric.CompletionQueue;
import epsim.models.fabric.Domain;
import epsim.models.fabric.Endpoint;
import epsim.models.fabric.Errno;
import epsim.models.fabric.Fid;
import epsim.models.fabric.Opened;
import epsim.models.internal.libfabric.ofi.Genlock;
import epsim.models.internal.libfabric.util.UtilDomain;
import epsim.models.internal.libfabric.util.UtilMr;

/** {@code efa_domain}. Its {@code srx_lock} guards the data path of all its endpoints. */
@Upstream(file = "prov/efa/src/efa_domain.c")
final class EfaDomain extends UtilDomain {
    private static final Struct DOMAIN = UtilDomain.extend("efa_domain");
    private static final Field SRX_LOCK = DOMAIN.field("srx_lock");
    private static final WorkLists.Layout WORK_LISTS = WorkLists.Layout.in(DOMAIN);
    private static final Field IBV_PD = DOMAIN.field("ibv_pd");

    static final Struct PD = Struct.named("ibv_pd");
    private static final Field CONTEXT = PD.field("context");

    final Efa efa;
    final Genlock srxLock;
    final WorkLists work;
    final long qpTable;
    final EfaAh addressHandles;

    private EfaDomain(Efa efa, long address, String name, Attributes attributes, long qpTable) {
        super(efa.sim, address, name, attributes, efa.util, Genlock.Type.MUTEX);
        this.efa = efa;
        this.qpTable = qpTable;
        boolean onlyIfSafe = efa.has(EfaFix.SRX_LOCK_ONLY_THREAD_SAFE) || !efa.has(EfaFix.SRX_LOCK_FOR_COMPLETION);
        boolean locks =
                onlyIfSafe ? attributes.threading() == Threading.SAFE : attributes.threading() != Threading.DOMAIN;
        srxLock = new Genlock(sim, name + ".srx_lock", at(SRX_LOCK), locks ? Genlock.Type.MUTEX : Genlock.Type.NOOP);
        work = WORK_LISTS.init(dlist, address);
        addressHandles = new EfaAh(this);
        set(IBV_PD, efa.protectionDomain);
    }

    @Upstream("efa_domain_open")
    static Opened<Domain> open(Efa efa, String name, Attributes attributes) {
        long address = efa.heap.tryCalloc(DOMAIN.size(), name, "efa_domain_open");
        if (address == 0) {
            return Opened.failed(Errno.ENOMEM);
        }
        long qpTable = efa.has(EfaFix.DEVICE_QP_TABLE)
                ? efa.qpTable
                : efa.heap.calloc(BaseEp.QP_TABLE_SIZE, name + ".qp_table");
        return Opened.ok(new EfaDomain(efa, address, name, attributes, qpTable));
    }

    @Override
    public Opened<CompletionQueue> openCompletionQueue(String name, CompletionQueue.Attributes attributes) {
        return EfaRdmCq.open(this, name, attributes);
    }

    @Override
    public Opened<AddressVector> openAddressVector(String name) {
        return EfaAv.open(this, name);
    }

    @Override
    public Opened<Endpoint> openEndpoint(String name, Endpoint.Type type) {
        return type == Endpoint.Type.RDM ? EfaRdmEp.open(this, name) : Opened.failed(Errno.EINVAL);
    }

    @Override
    public Opened<Fid> registerMemory(String name, long buffer, long length) {
        Opened<Fid> region = UtilMr.register(this, name);
        if (region instanceof Opened.Ok) {
            mrRegImpl();
        }
        return region;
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
