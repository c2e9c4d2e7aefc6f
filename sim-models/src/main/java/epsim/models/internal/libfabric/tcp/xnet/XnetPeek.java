package epsim.models.internal.libfabric.tcp.xnet;

import epsim.core.Heap;
import epsim.core.Upstream;
import epsim.models.fabric.Errno;
import epsim.models.fabric.Peek;
import epsim.models.fabric.Transfer;
import epsim.models.internal.libfabric.ofi.Dlist;
import epsim.models.internal.libfabric.tcp.common.TcpEp;
import epsim.models.internal.libfabric.tcp.common.TcpFix;
import epsim.models.internal.libfabric.tcp.common.TcpReceives;
import epsim.models.internal.libfabric.tcp.common.TcpVersion;
import epsim.models.internal.libfabric.tcp.common.Xfer;
import epsim.models.internal.libfabric.tcp.socket.Segment;
import org.jspecify.annotations.Nullable;

/**
 * Peek, claim and discard on an {@link XnetRdm}. The message is a saved one, or the one whose header has stalled a
 * connection. A claim only marks it with the peek's context. The caller holds the progress lock.
 */
@Upstream(file = "prov/tcp/src/xnet_srx.c")
final class XnetPeek {
    private final Heap heap;
    private final XnetRdm rdm;
    private final TcpVersion version;

    /** Where a message waits. */
    private sealed interface Waiting {
        long length();
    }

    private record Saved(Xfer entry) implements Waiting {
        @Override
        public long length() {
            return entry.get(Xfer.HDR_SIZE);
        }
    }

    private record Stalled(XnetEp ep) implements Waiting {
        @Override
        public long length() {
            return ep.receives.get(TcpReceives.CUR_RX_SIZE);
        }
    }

    XnetPeek(Heap heap, XnetRdm rdm) {
        this.heap = heap;
        this.rdm = rdm;
        version = rdm.boundDomain().tcpVersion;
    }

    /** Whether a message that has this tag, and was claimed with this context or NULL, is for {@code receive}. */
    @Upstream("xnet_match_msg")
    static boolean matchMsg(long claimCtx, long tag, Xfer receive) {
        return tag == receive.get(Xfer.TAG)
                && claimCtx == (receive.is(Xfer.CLAIM_RECV) ? receive.get(Xfer.CONTEXT) : 0);
    }

    @Upstream("xnet_srx_peek")
    int peek(Xfer receive, Peek flags) {
        XnetProgress progress = rdm.rdm2Progress();
        Waiting message = findMsg(receive, false);
        int result = message == null ? Errno.ENOMSG.result() : 0;
        if (message != null) {
            receive.set(Xfer.HDR_SIZE, message.length());
            if (flags != Peek.LOOK) {
                mark(message, receive.get(Xfer.CONTEXT));
            }
            if (flags == Peek.DISCARD && (result = claim(receive, true)) == 0) {
                return 0;
            }
        }
        if (result == 0) {
            progress.reportSuccess(receive);
        } else {
            progress.reportError(receive, Errno.of(result));
        }
        if (flags != Peek.DISCARD || version.has(TcpFix.TCP_DISCARD_FREES_ENTRY)) {
            progress.freeXfer(receive);
        }
        return 0;
    }

    private static void mark(Waiting message, long context) {
        if (message instanceof Saved saved) {
            saved.entry().set(Xfer.CONTEXT, context);
        } else if (message instanceof Stalled stalled) {
            stalled.ep().receives.set(TcpReceives.CLAIM_CTX, context);
        }
    }

    /** A discard receives the message into a buffer of its own. Returns 0 or a negative error. */
    @Upstream("xnet_srx_claim")
    int claim(Xfer receive, boolean discard) {
        receive.setBits(Xfer.CTRL_FLAGS, Xfer.CLAIM_RECV);
        Waiting message = findMsg(receive, true);
        if (message == null) {
            return Errno.ENOMSG.result();
        }
        if (discard && message.length() > 0) {
            allocXferBuf(receive, message.length());
        }
        if (message instanceof Saved saved) {
            // The saved entry goes on with the buffer, and upstream frees that together with the receive's entry.
            if (version.has(TcpFix.DISCARD_KEEPS_BUFFER) && receive.is(Xfer.FREE_BUF)) {
                receive.clearBits(Xfer.CTRL_FLAGS, Xfer.FREE_BUF);
                saved.entry().setBits(Xfer.CTRL_FLAGS, Xfer.FREE_BUF);
            }
            SavedMessages.recvSaved(heap, saved.entry(), receive, rdm.rdm2Progress());
        } else if (message instanceof Stalled stalled) {
            int result = stalled.ep().receiver.startRecv(receive);
            if (result != 0 && result != TcpEp.EAGAIN) {
                stalled.ep().disconnection.disable(0);
            } else {
                stalled.ep().receiver.progressRx();
            }
        }
        return 0;
    }

    @Upstream(value = "xnet_alloc_xfer_buf", file = "prov/tcp/src/xnet.h")
    private void allocXferBuf(Xfer xfer, long length) {
        xfer.set(Xfer.IOV_BASE, heap.malloc(length, "a discarded message"));
        xfer.set(Xfer.IOV_LEN, length);
        xfer.setBits(Xfer.CTRL_FLAGS, Xfer.FREE_BUF);
    }

    @Upstream("xnet_find_msg")
    private @Nullable Waiting findMsg(Xfer receive, boolean remove) {
        long source = receive.get(Xfer.SRC_ADDR);
        boolean directed = source != Transfer.ANY_ADDRESS;
        Xfer saved = directed
                ? rdm.srx().savedFrom(source).matchSaved(receive, remove)
                : rdm.srx().searchSaved(receive, remove);
        if (saved != null) {
            return new Saved(saved);
        }
        XnetEp ep = directed ? rdm.connections.getRxEp(source) : firstStalled(receive);
        return ep != null && isStalledFor(ep, receive) ? new Stalled(ep) : null;
    }

    /** The list is the domain's, so it also holds the connections of the domain's other endpoints. */
    private @Nullable XnetEp firstStalled(Xfer receive) {
        long found = new Dlist(heap)
                .findFirstMatch(rdm.rdm2Progress().at(XnetProgress.UNEXP_TAG_LIST), XnetEp.UNEXP_ENTRY, each -> {
                    XnetEp ep = heap.attached(each, XnetEp.class);
                    return (rdm.equals(ep.rdm) || !version.has(TcpFix.RECEIVE_SEARCHES_OWN_MESSAGES))
                            && isStalledFor(ep, receive);
                });
        return found == 0 ? null : heap.attached(found, XnetEp.class);
    }

    private static boolean isStalledFor(XnetEp ep, Xfer receive) {
        TcpReceives stream = ep.receives;
        return stream.hasUnexpected()
                && stream.op() == Segment.Op.TAGGED_MESSAGE
                && matchMsg(stream.get(TcpReceives.CLAIM_CTX), stream.get(TcpReceives.TAG), receive);
    }
}
