package epsim.models.internal.libfabric.efa;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.core.Upstream;
import epsim.models.fabric.Errno;
import epsim.models.internal.libfabric.efa.device.DeviceQueue;
import epsim.models.internal.libfabric.efa.device.WorkCompletion;
import epsim.models.internal.libfabric.efa.device.WorkCompletion.Received;
import epsim.models.internal.libfabric.efa.device.WorkCompletion.Sent;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a device queue, and hands each completion to the endpoint that the QP table names. */
@Upstream(file = "prov/efa/src/rdm/efa_rdm_cq.c")
final class Polling {
    static final int NO_LIMIT = Integer.MAX_VALUE;

    private Polling() {}

    /** Returns whether the queue was found empty. A poll also stops at its limit, and after the first error. */
    @CanIgnoreReturnValue
    @Upstream("efa_rdm_cq_poll_ibv_cq")
    static boolean poll(EfaCq cq, int limit) {
        boolean empty = handleCompletions(cq, limit, null);
        Efa efa = cq.domain.efa;
        if (efa.has(EfaFix.PROGRESS_EP_LIST)) {
            efa.dlist.forEachSafe(cq.at(EfaCq.PROGRESS_EP_LIST), EfaEndpoint.PROGRESS_ENTRY, ep -> {
                Progress.ofEndpoint(efa.heap.attached(ep, EfaEndpoint.class));
                return true;
            });
        }
        return empty;
    }

    /** Discards the completions of {@code closing}, and handles those of other endpoints as usual. */
    @Upstream("efa_rdm_cq_poll_ibv_cq_closing_ep")
    static void pollWhileClosing(EfaCq cq, EfaEndpoint closing) {
        handleCompletions(cq, NO_LIMIT, closing);
    }

    @CanIgnoreReturnValue
    private static boolean handleCompletions(EfaCq cq, int limit, @Nullable EfaEndpoint closing) {
        DeviceQueue queue = cq.deviceQueue();
        WorkCompletion entry = queue.poll();
        if (entry == null) {
            return true;
        }
        List<EfaEndpoint> toRefill = new ArrayList<>(2);
        for (int handled = 1; entry != null; handled++, entry = queue.poll()) {
            WorkCompletion completion = queue.decode(entry);
            if (completion == null) {
                reportStale(cq);
                break;
            }
            EfaEndpoint ep =
                    QueuePairs.endpointOf(cq.domain, completion.queuePair().number());
            boolean isClosing = ep.equals(closing);
            if (isClosing) {
                discard(ep, completion);
            } else if (ep.efa.has(EfaFix.CLOSE_DISCARDS_COMPLETIONS)) {
                process(ep, completion);
            } else {
                dispatch(ep, completion);
            }
            if (completion.failed()) {
                break;
            }
            if (!isClosing && ep.get(EfaEndpoint.RX_TO_POST) > 0 && !toRefill.contains(ep)) {
                toRefill.add(ep);
            }
            if (handled == limit) {
                break;
            }
        }
        toRefill.forEach(ReceiveBuffers::refill);
        return entry == null;
    }

    private static void reportStale(EfaCq cq) {
        Efa efa = cq.domain.efa;
        efa.sim.note(() -> "polls a CQE of a destroyed QP");
        if (!efa.has(EfaFix.IGNORE_STALE_COMPLETIONS)) {
            cq.writeError(0, 0, Errno.EINVAL, false);
        }
    }

    /** Later builds have {@link #dispatch} as a function, and so as a frame, of its own. */
    @Upstream("efa_rdm_cq_process_wc")
    private static void process(EfaEndpoint ep, WorkCompletion completion) {
        dispatch(ep, completion);
    }

    private static void dispatch(EfaEndpoint ep, WorkCompletion completion) {
        Packet packet = new Packet(ep.efa, completion.request());
        if (completion instanceof Received received) {
            handleReceived(ep, packet, received);
        } else if (completion instanceof Sent sent && sent.failed()) {
            SendCompletions.handleError(packet, sent.status());
        } else {
            SendCompletions.handleSuccess(packet);
        }
    }

    @Upstream("efa_rdm_cq_process_wc_closing_ep")
    private static void discard(EfaEndpoint ep, WorkCompletion completion) {
        Packet packet = new Packet(ep.efa, completion.request());
        if (completion instanceof Received) {
            ep.add(EfaEndpoint.RX_POSTED, -1);
            packet.releaseRx();
        } else {
            SendCompletions.record(ep, packet);
            packet.releaseTx();
        }
    }

    @Upstream("efa_rdm_cq_handle_recv_completion")
    private static void handleReceived(EfaEndpoint ep, Packet packet, Received received) {
        ep.add(EfaEndpoint.RX_POSTED, -1);
        packet.write(received.message());
        EfaPeer peer = senderOf(ep, received);
        packet.set(Packet.PEER, peer.address());
        if (peer.address() == 0) {
            packet.releaseRx();
            return;
        }
        Posting.handshakeOrQueue(ep, peer);
        Arrivals.process(packet);
    }

    /** Only a request carries its sender's address, so any other packet from a stranger has no peer. */
    @Upstream("efa_rdm_cq_get_peer_for_pkt_entry")
    private static EfaPeer senderOf(EfaEndpoint ep, Received received) {
        EfaAv av = ep.boundAv(EfaAv.class);
        long connection = av.reverseLookup(received.source());
        if (connection == 0 && received.message().type().isRequest()) {
            connection = av.insertImplicitly(received.source());
        }
        return connection == 0 ? new EfaPeer(ep.efa, 0) : EfaPeer.findOrCreate(ep, connection);
    }
}
