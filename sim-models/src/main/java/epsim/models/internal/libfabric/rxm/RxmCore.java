package epsim.models.internal.libfabric.rxm;

import epsim.core.Field;
import epsim.core.Heap;
import epsim.core.Pointer;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.fabric.CompletionQueue;
import epsim.models.internal.libfabric.tcp.PassiveEp;
import epsim.models.internal.libfabric.tcp.SharedReceives;
import epsim.models.internal.libfabric.tcp.TcpEq;
import epsim.models.internal.libfabric.util.UtilCq;

/** The part of {@code rxm_ep} that points to its tcp objects: a shared receive context, an EQ, a listener and a CQ. */
@Upstream(file = "prov/rxm/src/rxm_ep.c")
final class RxmCore extends Pointer {
    private static final Struct CORE = Struct.named("rxm_ep");
    private static final Field MSG_SRX = CORE.field("msg_srx");
    private static final Field MSG_EQ = CORE.field("msg_eq");
    private static final Field MSG_PEP = CORE.field("msg_pep");
    private static final Field MSG_CQ = CORE.field("msg_cq");
    static final int SIZE = (int) CORE.size();

    private final RxmEp ep;

    RxmCore(Heap heap, long address, RxmEp ep) {
        super(heap, address);
        this.ep = ep;
    }

    /** Opens all but the CQ, or nothing if memory is short. */
    @Upstream("rxm_open_core_res")
    boolean open() {
        SharedReceives srx = ep.domain.core.createSharedReceives(ep.name() + ".msg_srx");
        if (srx == null) {
            return false;
        }
        set(MSG_SRX, srx.address());
        TcpEq eq = ep.domain.fabric.core().createEq(ep.name() + ".msg_eq");
        if (eq != null) {
            set(MSG_EQ, eq.address());
            PassiveEp pep = PassiveEp.create(heap, ep.name() + ".msg_pep", ep.port(), eq);
            if (pep != null) {
                set(MSG_PEP, pep.address());
                return true;
            }
            eq.close();
        }
        srx.close();
        return false;
    }

    /** Opens the CQ, and has the application's blocking reads wait for it too. */
    @Upstream("rxm_ep_msg_cq_open")
    boolean openCq() {
        UtilCq cq = ep.domain.core.createCq(ep.name() + ".msg_cq", new CompletionQueue.Attributes(true));
        if (cq == null) {
            return false;
        }
        set(MSG_CQ, cq.address());
        for (RxmCq own : ep.queues()) {
            own.alsoWaitFor(new RxmCq.CoreCq(ep, cq));
            if (!ep.progressesByItself()) {
                own.alsoWaitFor(new RxmCq.CoreEq(ep, eq()));
            }
        }
        return true;
    }

    SharedReceives receives() {
        return heap.attached(get(MSG_SRX), SharedReceives.class);
    }

    TcpEq eq() {
        return heap.attached(get(MSG_EQ), TcpEq.class);
    }

    UtilCq cq() {
        return heap.attached(get(MSG_CQ), UtilCq.class);
    }

    PassiveEp listener() {
        return heap.attached(get(MSG_PEP), PassiveEp.class);
    }

    /** Closes the listener and the EQ. Returns 0 or a negative error. */
    @Upstream("rxm_listener_close")
    int closeListener() {
        if (get(MSG_PEP) != 0) {
            eq().stopListening(listener());
            listener().close();
            set(MSG_PEP, 0);
        }
        int result = get(MSG_EQ) == 0 ? 0 : eq().close();
        if (result == 0) {
            set(MSG_EQ, 0);
        }
        return result;
    }

    /** Closes the shared receive context and the CQ. Returns 0 or a negative error. */
    int closeQueues() {
        receives().close();
        set(MSG_SRX, 0);
        int result = get(MSG_CQ) == 0 ? 0 : cq().close();
        if (result == 0) {
            set(MSG_CQ, 0);
        }
        return result;
    }
}
