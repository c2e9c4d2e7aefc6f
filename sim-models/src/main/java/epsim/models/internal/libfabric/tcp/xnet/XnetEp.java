package epsim.models.internal.libfabric.tcp.xnet;

import epsim.core.Field;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.fabric.Errno;
import epsim.models.fabric.EventQueue;
import epsim.models.fabric.FabricPeer;
import epsim.models.fabric.Transfer;
import epsim.models.fabric.TransmitFlag;
import epsim.models.internal.libfabric.api.CoreProvider.LocalAddress;
import epsim.models.internal.libfabric.api.CoreProvider.PeerLink;
import epsim.models.internal.libfabric.api.EqEntry;
import epsim.models.internal.libfabric.ofi.OfiLock;
import epsim.models.internal.libfabric.tcp.common.TcpEp;
import epsim.models.internal.libfabric.tcp.common.TcpFix;
import epsim.models.internal.libfabric.tcp.common.Xfer;
import epsim.models.internal.libfabric.tcp.socket.PollSet;
import epsim.models.internal.libfabric.tcp.socket.PollTarget;
import epsim.models.internal.libfabric.tcp.socket.TcpPeer;
import epsim.models.internal.libfabric.util.Allocation;
import epsim.models.internal.libfabric.util.UtilCntr;
import epsim.models.internal.libfabric.util.UtilCq;
import epsim.models.internal.libfabric.util.UtilObject;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code xnet_ep}: a MSG endpoint of the application, of rxm, or under an {@link XnetRdm}. */
@Upstream(file = "prov/tcp/src/xnet_ep.c")
final class XnetEp extends TcpEp implements PollTarget {
    static final long POLLIN = 1;
    private static final long POLLOUT = 4;

    private static final Struct EP = layout("xnet_ep");
    private static final Field POLL_FLAGS = EP.field("pollflags");
    static final Field CM_MSG = EP.field("cm_msg");
    static final Field UNEXP_ENTRY = EP.listNode("unexp_entry");
    static final Field PEER = EP.field("peer");
    static final Field SAVED_MSG = EP.field("saved_msg");

    final XnetProgress progress;
    final XnetReceiver receiver;
    final XnetDisconnection disconnection;
    final @Nullable XnetRdm rdm;
    private final XnetDomain domain;
    private final XnetHandshake handshake;

    private final OfiLock epLock;

    private XnetEp(
            XnetDomain domain,
            long address,
            String name,
            LocalAddress local,
            @Nullable PeerLink request,
            @Nullable XnetRdm rdm) {
        super(domain, address, name, local, request);
        this.domain = domain;
        this.rdm = rdm;
        progress = domain.progress();
        epLock = domain.epLock();
        receiver = new XnetReceiver(heap, this);
        disconnection = new XnetDisconnection(sim, this);
        handshake = new XnetHandshake(sim, this);
        dlist.initNode(address, UNEXP_ENTRY);
    }

    @Upstream("xnet_endpoint")
    static @Nullable XnetEp open(
            XnetDomain domain, String name, LocalAddress local, @Nullable PeerLink request, @Nullable XnetRdm rdm) {
        return Allocation.create(domain.sim().heap(), EP, name, "xnet_endpoint", address -> {
            XnetEp ep = new XnetEp(domain, address, name, local, request, rdm);
            if (ep.handshake.allocateMessage()) {
                domain.fabric.statics.setEndpointOpsOpen();
                return ep;
            }
            ep.socket.close();
            ep.ofiEndpointClose();
            return null;
        });
    }

    @Override
    @Upstream("xnet_ep_bind")
    public int bind(EventQueue queue) {
        int result = ((XnetEq) queue).addDomainProgress(domain);
        return result != 0 ? result : bindEq((XnetEq) queue);
    }

    @Override
    @Upstream("xnet_ep_connect")
    public int connect(FabricPeer peer) {
        if (get(STATE) != IDLE) {
            return Errno.EINVAL.result();
        }
        set(STATE, CONNECTING);
        socket.connect((TcpPeer) peer);
        statics().leaveErrno(Errno.EINPROGRESS);
        epLock.lock();
        monitor(POLLOUT);
        epLock.unlock();
        return 0;
    }

    @Override
    @Upstream("xnet_ep_accept")
    public int accept() {
        int result = socket.sendAcceptance();
        if (result == 0) {
            handshake.markConnected();
            epLock.lock();
            monitor(POLLIN);
            epLock.unlock();
            writeEvent(EqEntry.Kind.CONNECTED, 0);
            freeRequest();
        }
        return result;
    }

    XnetStatics statics() {
        return domain.fabric.statics;
    }

    void monitor(long flags) {
        set(POLL_FLAGS, flags);
        progress.sockets.watch(socket, wanted(flags));
    }

    @Upstream(value = "xnet_update_pollflag", file = "prov/tcp/src/xnet_progress.c")
    void updatePollFlag(long flag, boolean wanted) {
        long flags = get(POLL_FLAGS);
        if (((flags & flag) != 0) != wanted) {
            set(POLL_FLAGS, flags ^ flag);
            progress.sockets.modify(socket, wanted(flags ^ flag));
        }
    }

    private PollSet.Event wanted(long flags) {
        return new PollSet.Event(address(), (flags & POLLIN) != 0, (flags & POLLOUT) != 0);
    }

    @Override
    @Upstream(value = "xnet_run_ep", file = "prov/tcp/src/xnet_progress.c")
    public void onReady(PollSet.Event event) {
        long state = get(STATE);
        if (state == CONNECTING) {
            handshake.connectDone();
        } else if (state == REQ_SENT) {
            handshake.reqDone();
        } else if (state == CONNECTED) {
            if (event.input()) {
                receiver.progressRx();
            }
            if (event.output() && get(STATE) == CONNECTED) {
                progressTx();
            }
        }
    }

    void writeEvent(EqEntry.Kind kind, int error) {
        if (rdm == null) {
            boundEq(XnetEq.class).write(kind, address(), error);
        } else {
            long event = kind == EqEntry.Kind.CONNECTED ? XnetEvents.CONNECTED : XnetEvents.SHUTDOWN;
            progress.events.eqWrite(rdm.address(), event, address());
        }
    }

    @Override
    @Upstream(value = "xnet_send", file = "prov/tcp/src/xnet_msg.c")
    public int send(Transfer transfer) {
        return epLock.around(() -> post(transmits.send(transfer, Set.of())));
    }

    @Override
    @Upstream(value = "xnet_sendmsg", file = "prov/tcp/src/xnet_msg.c")
    public int send(Transfer transfer, Set<TransmitFlag> flags) {
        return epLock.around(() -> post(transmits.send(transfer, flags)));
    }

    @Override
    @Upstream(value = "xnet_rma_writemsg", file = "prov/tcp/src/xnet_rma.c")
    public int write(Transfer transfer, Set<TransmitFlag> flags) {
        return epLock.around(() -> post(transmits.write(transfer, flags)));
    }

    @Override
    @Upstream(value = "xnet_rma_readmsg", file = "prov/tcp/src/xnet_rma.c")
    public int read(Transfer transfer) {
        return epLock.around(() -> post(transmits.read(transfer)));
    }

    private int post(@Nullable Xfer xfer) {
        if (xfer == null) {
            return EAGAIN;
        }
        txQueueInsert(xfer);
        return 0;
    }

    @Override
    @Upstream(value = "xnet_tx_queue_insert", file = "prov/tcp/src/xnet_progress.c")
    public void txQueueInsert(Xfer xfer) {
        if (sends.add(xfer)) {
            progressTx();
        }
    }

    @Upstream(value = "xnet_progress_tx", file = "prov/tcp/src/xnet_progress.c")
    private void progressTx() {
        Xfer xfer;
        int result;
        while ((xfer = sends.current()) != null && (result = sends.write(xfer)) != EAGAIN) {
            sends.finish(xfer, result);
        }
        updatePollFlag(POLLOUT, xfer != null);
    }

    /** A MSG endpoint without a shared context has no tagged receives. */
    @Override
    @Upstream(value = "xnet_recv", file = "prov/tcp/src/xnet_msg.c")
    public int receive(Transfer transfer) {
        if (transfer.tag().isPresent()) {
            return Errno.ENOSYS.result();
        }
        return epLock.around(() -> {
            Xfer xfer = prepareReceive(transfer);
            if (xfer == null) {
                return EAGAIN;
            }
            if (!receives.post(xfer)) {
                free(xfer);
                return EAGAIN;
            }
            if (receives.hasUnexpected()) {
                receiver.progressRx();
            }
            return 0;
        });
    }

    @Override
    @Upstream("xnet_ep_cancel")
    public int cancel(long context) {
        epLock.lock();
        receives.cancel(context);
        epLock.unlock();
        return 0;
    }

    @Override
    @Upstream("xnet_ep_shutdown")
    public int shutdown() {
        epLock.lock();
        disconnection.disable(0);
        epLock.unlock();
        return 0;
    }

    @Override
    @Upstream("xnet_ep_close")
    public int close() {
        epLock.lock();
        if (rdm == null) {
            stopReporting();
        }
        disconnection.halt();
        epLock.unlock();
        heap.free(get(CM_MSG));
        if (version.has(TcpFix.CLOSE_FREES_REQUEST)) {
            letGoOfRequest();
        }
        if (version.has(TcpFix.TCP_CLOSE_LEAVES_LISTS)) {
            ofiEndpointClose();
        } else {
            releaseAll();
        }
        heap.free(address());
        return 0;
    }

    /** Drops each reference, and stays on the lists of the CQs and counters, which xnet never walks. */
    private void releaseAll() {
        Stream.<@Nullable UtilObject>of(rxCq(), txCq()).filter(Objects::nonNull).forEach(UtilObject::release);
        counters(UtilCntr.class).forEach(UtilCntr::release);
        releaseEqAndDomain();
    }

    @Override
    public @Nullable Xfer allocate(boolean transmit) {
        Xfer xfer = progress.allocXfer();
        if (xfer != null) {
            // An entry that is never reported, such as an acknowledgement, needs no CQ.
            UtilCq cq = transmit ? txCq() : rxCq();
            xfer.set(Xfer.CQ, cq == null ? 0 : cq.address());
        }
        return xfer;
    }

    @Override
    public void reportSuccess(Xfer xfer) {
        progress.reportSuccess(xfer);
    }

    @Override
    public void reportError(Xfer xfer, Errno error) {
        if (isSilent()) {
            progress.discard(xfer);
        } else {
            progress.reportError(xfer, error);
        }
    }

    @Override
    public void free(Xfer xfer) {
        progress.freeXfer(xfer);
    }
}
