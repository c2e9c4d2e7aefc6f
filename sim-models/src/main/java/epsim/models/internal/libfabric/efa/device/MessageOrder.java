package epsim.models.internal.libfabric.efa.device;

import epsim.core.Cell;
import epsim.core.Channel;
import epsim.core.Sim;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** How a remote process matches the messages of one local queue pair: in the order of their ids, each at once. */
final class MessageOrder {
    private final Sim sim;
    private final RemoteAddress remote;
    private final LongTransfers transfers;
    private final Cell expectedMessage;

    /** The requests that have overtaken an earlier one. One that is matched stays until it is the oldest. */
    private final Channel<Message> earlyRequests;

    /** An index of those that are not matched yet, which spares each request a search through thousands. */
    private final Map<Long, Message> earlyByNumber = new TreeMap<>();

    /** The medium messages of which a packet is still to come. */
    private final Channel<Medium> incomplete;

    MessageOrder(Sim sim, RemoteAddress remote, LongTransfers transfers) {
        this.sim = sim;
        this.remote = remote;
        this.transfers = transfers;
        expectedMessage = sim.cell(0);
        earlyRequests = sim.channel();
        incomplete = sim.channel();
    }

    /** As {@code efa_rdm_pke_handle_rtm_rta_recv}. */
    void receive(Message request, List<Message> replies) {
        long expected = expectedMessage.get();
        Medium medium = incompleteMedium(request);
        if (medium != null) {
            if (medium.bytesLeft().add(-request.length()) == 0) {
                incomplete.removeIf(medium::equals);
                if (request.number() < expected) {
                    LongTransfers.acknowledge(request, replies);
                }
            }
        } else if (request.number() < expected) {
            sim.note(() -> remote + " drops " + request + ": it has had that id already");
        } else {
            if (request.type() == Message.Type.MEDIUM_RTM) {
                incomplete.add(new Medium(request.number(), sim.cell(request.totalLength() - request.length())));
            }
            reorder(request, expected, replies);
        }
    }

    private @Nullable Medium incompleteMedium(Message request) {
        if (request.type() != Message.Type.MEDIUM_RTM) {
            return null;
        }
        return incomplete.snapshot().stream()
                .filter(medium -> medium.number() == request.number())
                .findFirst()
                .orElse(null);
    }

    private void reorder(Message request, long expected, List<Message> replies) {
        if (request.number() > expected) {
            earlyRequests.add(request);
            earlyByNumber.putIfAbsent((long) request.number(), request);
            return;
        }
        for (Message next = request; next != null; next = takeEarly(expectedMessage.add(1))) {
            match(next, replies);
        }
    }

    private @Nullable Message takeEarly(long number) {
        for (Message oldest = earlyRequests.peek();
                oldest != null && oldest.number() <= number;
                oldest = earlyRequests.peek()) {
            earlyRequests.poll();
        }
        return earlyByNumber.remove(number);
    }

    private void match(Message request, List<Message> replies) {
        if (request.type() == Message.Type.LONGCTS_RTM) {
            replies.add(transfers.accept(request));
        } else if (request.type() == Message.Type.LONGREAD_RTM) {
            // The peer's RDMA read shows nowhere on this side, so it is no event of its own.
            replies.add(Message.reply(Message.Type.EOR, request.sendId(), 0, 0, 0));
        } else if (incompleteMedium(request) == null) {
            LongTransfers.acknowledge(request, replies);
        }
    }

    private record Medium(int number, Cell bytesLeft) {}
}
