package epsim.models.internal.libfabric.tcp.xnet;

import static java.util.Objects.requireNonNull;

import epsim.core.Field;
import epsim.core.Heap;
import epsim.core.Upstream;
import epsim.models.fabric.Counter;
import epsim.models.fabric.Errno;
import epsim.models.fabric.Transfer;
import epsim.models.internal.libfabric.ofi.Dlist;
import epsim.models.internal.libfabric.tcp.common.TcpEp;
import epsim.models.internal.libfabric.tcp.common.TcpFix;
import epsim.models.internal.libfabric.tcp.common.TcpReceives;
import epsim.models.internal.libfabric.tcp.common.Xfer;
import epsim.models.internal.libfabric.util.UtilCq;

/** The receive path of an {@link XnetEp}. The caller holds the progress lock. */
@Upstream(file = "prov/tcp/src/xnet_progress.c")
final class XnetReceiver {
    private final Heap heap;
    private final Dlist dlist;
    private final XnetEp ep;

    XnetReceiver(Heap heap, XnetEp ep) {
        this.heap = heap;
        this.ep = ep;
        dlist = new Dlist(heap);
    }

    @Upstream("xnet_progress_rx")
    void progressRx() {
        int result;
        do {
            result = step();
            if (result == TcpEp.EAGAIN) {
                return;
            }
            Xfer xfer = ep.receives.current();
            if (xfer != null) {
                completeRx(xfer, result);
            } else if (result != 0) {
                ep.disconnection.disable(0);
            }
        } while (result == 0 && ep.socket.hasPrefetched());
    }

    /** {@code cur_rx.handler}. */
    private int step() {
        Xfer xfer = ep.receives.current();
        if (xfer != null) {
            return recvMsgData(xfer);
        }
        int result = ep.receives.readHeader();
        if (result != 0) {
            return result;
        }
        return switch (requireNonNull(ep.receives.op())) {
            case MESSAGE -> handleMsg();
            case TAGGED_MESSAGE -> handleTag();
            case READ_RESPONSE -> handleReadRsp();
            case ACK -> handleAck();
            case WRITE -> handleWrite();
            case READ_REQUEST -> handleReadReq();
        };
    }

    @Upstream("xnet_handle_ack")
    private int handleAck() {
        ep.sends.acknowledged();
        return 0;
    }

    @Upstream("xnet_handle_write")
    private int handleWrite() {
        int result = ep.target.startWrite();
        return result != 0 ? result : recvMsgData(requireNonNull(ep.receives.current()));
    }

    @Upstream("xnet_handle_read_req")
    private int handleReadReq() {
        return ep.target.answerRead();
    }

    @Upstream("xnet_handle_msg")
    private int handleMsg() {
        Xfer xfer = ep.get(TcpEp.SRX) == 0 ? ep.receives.takePosted() : srx().takeUntagged();
        return xfer == null ? stall(XnetProgress.UNEXP_MSG_LIST) : startRecv(xfer);
    }

    /** Upstream does not look whether a peek has claimed the message while it stalled. */
    @Upstream("xnet_handle_tag")
    private int handleTag() {
        if (ep.version.has(TcpFix.CLAIM_KEEPS_STALLED_MESSAGE) && ep.receives.get(TcpReceives.CLAIM_CTX) != 0) {
            return TcpEp.EAGAIN;
        }
        XnetSrx srx = srx();
        long source =
                ep.rdm == null ? Transfer.ANY_ADDRESS : ep.rdm.connections.av().fiAddressOf(ep.get(XnetEp.PEER));
        Xfer xfer = srx.matchTagAddr(ep.receives.get(TcpReceives.TAG), source);
        if (xfer == null && source != Transfer.ANY_ADDRESS) {
            if (ep.get(XnetEp.SAVED_MSG) == 0) {
                ep.set(XnetEp.SAVED_MSG, srx.savedFrom(source).address());
            }
            xfer = heap.attached(ep.get(XnetEp.SAVED_MSG), SavedMessages.class).getSaveRx(ep);
        }
        return xfer == null ? stall(XnetProgress.UNEXP_TAG_LIST) : startRecv(xfer);
    }

    private XnetSrx srx() {
        return heap.attached(ep.get(TcpEp.SRX), XnetSrx.class);
    }

    /** Stops reading the socket until a receive is posted. */
    private int stall(Field list) {
        if (dlist.isEmpty(ep.at(XnetEp.UNEXP_ENTRY))) {
            dlist.insertTail(ep.address(), XnetEp.UNEXP_ENTRY, ep.progress.at(list));
            ep.updatePollFlag(XnetEp.POLLIN, false);
        }
        return TcpEp.EAGAIN;
    }

    @Upstream("xnet_start_recv")
    int startRecv(Xfer xfer) {
        if (!dlist.isEmpty(ep.at(XnetEp.UNEXP_ENTRY))) {
            dlist.removeInit(ep.address(), XnetEp.UNEXP_ENTRY);
            ep.updatePollFlag(XnetEp.POLLIN, true);
        }
        xfer.set(Xfer.CQ, ep.boundCq(false, UtilCq.class).address());
        xfer.countOn(ep.cntr(Counter.Event.RECEIVE));
        if (xfer.is(Xfer.MULTI_RECV)) {
            Xfer rest = ep.progress.alterMrecv(xfer, ep.receives.get(TcpReceives.CUR_RX_SIZE));
            if (rest != null) {
                srx().putBack(rest);
            }
        }
        if (!ep.receives.fits(xfer) && !ep.version.has(TcpFix.TCP_TRUNCATION_KEEPS_CONNECTION)) {
            ep.fail(xfer, Errno.ETRUNC);
            return Errno.ETRUNC.result();
        }
        ep.receives.start(xfer);
        return recvMsgData(xfer);
    }

    @Upstream("xnet_handle_read_rsp")
    private int handleReadRsp() {
        if (ep.sends.rmaReadQueue.isEmpty()) {
            return Errno.EINVAL.result();
        }
        Xfer xfer = new Xfer(
                heap,
                ep.version.has(TcpFix.TCP_READ_RSP_DOUBLE_FREE)
                        ? ep.sends.rmaReadQueue.removeHead()
                        : ep.sends.rmaReadQueue.first());
        ep.receives.start(xfer);
        return recvMsgData(xfer);
    }

    @Upstream("xnet_recv_msg_data")
    private int recvMsgData(Xfer xfer) {
        int result = xfer.is(Xfer.UNTRUNCATED) ? ep.receives.readToFill(xfer) : ep.receives.readPayload(xfer);
        if (result == TcpEp.EAGAIN) {
            ep.statics().leaveErrno(Errno.EAGAIN);
        }
        handleTruncate(xfer);
        return result;
    }

    /** Fails a receive that has run out of room, and lets its entry swallow the rest of the message. */
    @Upstream("xnet_handle_truncate")
    void handleTruncate(Xfer xfer) {
        if (!ep.receives.fits(xfer) && ep.receives.get(TcpReceives.DONE) >= xfer.get(Xfer.IOV_LEN)) {
            ep.cntrIncerr(xfer);
            ep.reportError(xfer, Errno.ETRUNC);
            xfer.set(Xfer.CTRL_FLAGS, Xfer.INTERNAL_XFER);
            xfer.set(Xfer.IOV_BASE, 0);
        }
    }

    @Upstream("xnet_complete_rx")
    private void completeRx(Xfer xfer, int received) {
        int result = received == 0 ? ep.target.acknowledge() : received;
        if (!ep.version.has(TcpFix.TCP_READ_RSP_DOUBLE_FREE) && ep.sends.rmaReadQueue.first() == xfer.address()) {
            ep.sends.rmaReadQueue.removeHead();
        }
        if (result != 0) {
            ep.disconnection.unlinkPartial(xfer);
            ep.fail(xfer, Errno.of(result));
        } else if (xfer.is(Xfer.SAVED_XFER)) {
            xfer.set(Xfer.SAVING_EP, 0);
        } else {
            ep.reportSuccess(xfer);
            ep.free(xfer);
        }
        ep.receives.reset();
        if (result != 0) {
            ep.disconnection.disable(0);
        }
    }
}
