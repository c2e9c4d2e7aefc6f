package epsim.models.internal.libfabric.rxm;

import epsim.core.Field;
import epsim.core.Heap;
import epsim.core.Pointer;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.fabric.CompletionQueue;
import epsim.models.internal.libfabric.api.CoreProvider.HeapFid;
import epsim.models.internal.libfabric.api.CoreProvider.MsgCq;
import epsim.models.internal.libfabric.api.CoreProvider.MsgEq;
import epsim.models.internal.libfabric.api.CoreProvider.MsgSrx;

/** The part of {@code rxm_ep} that points to the core provider's receive context, EQ, listener and CQ. */
@Upstream(file = "prov/rxm/src/rxm_ep.c")
final class RxmCore extends Pointer {
    private static final Struct CORE = Struct.named("rxm_ep");
    static final Field MSG_SRX = CORE.field("msg_srx");
    private static final Field MSG_EQ = CORE.field("msg_eq");
    private static final Field MSG_PEP = CORE.field("msg_pep");
    static final Field MSG_CQ = CORE.field("msg_cq");
    static final int SIZE = (int) CORE.size();

    private final RxmEp ep;

    RxmCore(Heap heap, long address, RxmEp ep) {
        super(heap, address);
        this.ep = ep;
    }

    /** Opens all but the CQ, or nothing if memory is short. */
    @Upstream("rxm_open_core_res")
    boolean openCoreRes() {
        MsgSrx srx = ep.domain.msgDomain.createSrx(ep.name() + ".msg_srx");
        if (srx == null) {
            return false;
        }
        set(MSG_SRX, srx.address());
        MsgEq eq = ep.domain.fabric.core().createEq(ep.name() + ".msg_eq");
        if (eq != null) {
            set(MSG_EQ, eq.address());
            HeapFid pep = ep.domain.fabric.core().createPassiveEp(ep.name() + ".msg_pep", ep.localAddress(), eq);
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
    boolean msgCqOpen() {
        MsgCq cq = ep.domain.msgDomain.createCq(ep.name() + ".msg_cq", new CompletionQueue.Attributes(true));
        if (cq == null) {
            return false;
        }
        set(MSG_CQ, cq.address());
        for (RxmWaitSet.Owner owner : ep.reportsTo()) {
            owner.waitSet().add(ep, cq);
            if (!ep.progressesByItself()) {
                owner.waitSet().add(ep, msgEq());
            }
        }
        return true;
    }

    MsgSrx msgSrx() {
        return heap.attached(get(MSG_SRX), MsgSrx.class);
    }

    MsgEq msgEq() {
        return heap.attached(get(MSG_EQ), MsgEq.class);
    }

    MsgCq msgCq() {
        return heap.attached(get(MSG_CQ), MsgCq.class);
    }

    HeapFid msgPep() {
        return heap.attached(get(MSG_PEP), HeapFid.class);
    }

    /** Closes the listener and the EQ. Returns 0 or a negative error. */
    @Upstream("rxm_listener_close")
    int listenerClose() {
        if (get(MSG_PEP) != 0) {
            msgEq().stopListening(msgPep());
            msgPep().close();
            set(MSG_PEP, 0);
        }
        int result = get(MSG_EQ) == 0 ? 0 : msgEq().close();
        if (result == 0) {
            set(MSG_EQ, 0);
        }
        return result;
    }
}
