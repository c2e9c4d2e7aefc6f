package epsim.models.internal.libfabric.efa;

import com.google.common.collect.ImmutableList;
import epsim.core.Field;
import epsim.core.Ref;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.internal.libfabric.efa.device.QueuePair;
import epsim.models.internal.libfabric.efa.device.RemoteEfaProcess;
import epsim.models.internal.libfabric.util.UtilEp;
import org.jspecify.annotations.Nullable;

/** {@code efa_base_ep}: what an RDM endpoint and a direct one have in common. The life of its QP is in {@link BaseEp}. */
@Upstream(file = "prov/efa/src/efa_base_ep.c")
public abstract class EfaBaseEp extends UtilEp implements RemoteEfaProcess.Destination {
    private static final Struct EP = UtilEp.extend("efa_base_ep");
    private static final Field DOMAIN = EP.field("domain");
    public static final Field QP = EP.field("qp");
    public static final Field QP_ENABLED = EP.field("efa_qp_enabled");
    private static final Field INFO = EP.field("info");
    private static final Field RECV_WR_VEC = EP.field("efa_recv_wr_vec");
    static final Field CNTR_POLL_REFS = EP.field("cntr_poll_list_refs");
    public static final Field SELF_AH = EP.field("self_ah");

    public final Efa efa;

    private final EfaDomain domain;
    private final Ref<QueuePair> published;

    protected EfaBaseEp(EfaDomain domain, long address, String name) {
        super(domain, address, name);
        this.domain = domain;
        efa = domain.efa;
        published = sim.ref();
    }

    /** Begins the layout of a struct that starts with an {@code efa_base_ep}. */
    public static Struct extend(String name) {
        return after(name, "efa_base_ep", EP.size());
    }

    /** The rest of the constructor. If it returns false, the caller frees the endpoint's block and nothing else. */
    @Upstream("efa_base_ep_construct")
    protected final boolean construct() {
        set(INFO, heap.calloc(Long.BYTES, name() + ".info"));
        set(RECV_WR_VEC, heap.tryCalloc(Long.BYTES, "efa_recv_wr_vec", "efa_base_ep_construct"));
        if (get(RECV_WR_VEC) == 0 && efa.has(EfaFix.FAILED_CONSTRUCT_CLOSES_UTIL_EP)) {
            heap.free(get(INFO));
            closeUtilEp();
        }
        return get(RECV_WR_VEC) != 0;
    }

    /** Frees what {@link #construct} has allocated. */
    final void freeBase() {
        heap.free(get(INFO));
        heap.free(get(RECV_WR_VEC));
    }

    public final EfaDomain domain() {
        get(DOMAIN);
        return domain;
    }

    public final boolean isEnabled() {
        return get(QP_ENABLED) != 0;
    }

    /** The end of {@code efa_base_ep_create_qp}, where the direct data path sets itself up. Returns 0 or an error. */
    protected int qpCreated(long qp) {
        return 0;
    }

    /** The QP has started, and its slot of the table is about to be filled. */
    protected void qpEnabled(long qp) {}

    protected void beforeQpDestruct(long qp) {}

    /** The device has destroyed the QP, and its struct is about to be freed. */
    protected void qpDestroyed(long qp) {}

    /** Lets remote processes know the endpoint's address, at the end of {@code fi_enable}. */
    protected final void publish() {
        published.set(BaseEp.qp(this));
    }

    @Override
    public final @Nullable QueuePair publishedQueuePair() {
        return published.get();
    }

    /** Leaves the CQs and the AV. The endpoint goes on pointing at them. */
    @Upstream("efa_base_ep_close_util_ep")
    public final void closeUtilEp() {
        ofiEndpointClose();
    }

    public final void releaseSelfAh() {
        if (get(SELF_AH) != 0) {
            domain().addressHandles.release(get(SELF_AH));
        }
    }

    /** The CQs that are bound, the one for sends first. */
    public final <T extends EfaCq> ImmutableList<T> distinctCqs(Class<T> type) {
        T sends = type.cast(txCq());
        T receives = type.cast(rxCq());
        if (sends == null) {
            return receives == null ? ImmutableList.of() : ImmutableList.of(receives);
        }
        return receives == null || receives.equals(sends) ? ImmutableList.of(sends) : ImmutableList.of(sends, receives);
    }
}
