package epsim.models.internal.libfabric.efa.device;

import static java.util.Objects.requireNonNull;

import epsim.core.Cell;
import epsim.core.Channel;
import epsim.core.Sim;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A remote process's transfers with one local queue pair that take more than their request, in either direction. */
final class LongTransfers {
    private final Sim sim;
    private final WireSettings network;

    /** A transfer's place here is the remote process's id for it. */
    private final Channel<LongTransfer> transfers;

    LongTransfers(Sim sim, WireSettings network) {
        this.sim = sim;
        this.network = network;
        transfers = sim.channel();
    }

    int nextId() {
        return transfers.size();
    }

    /** Keeps a transfer under {@link #nextId}, from its request's first packet on. */
    void begin(Message request) {
        long done = request.type().containsData() ? request.length() : 0;
        transfers.add(new LongTransfer(request, done, sim.cell(done), sim.cell(request.sendId())));
    }

    /** Begins to receive what a local request announces, and returns the first CTS. */
    Message accept(Message request) {
        int id = nextId();
        begin(request);
        return allowMore(requireNonNull(transfer(id)), id);
    }

    /** Begins to serve a local read. Returns the response, and adds the rest of the window to {@code rest}. */
    Message respond(Message request, long payload, Consumer<Message> rest) {
        int id = nextId();
        long length = Math.min(request.totalLength(), network.packetSize());
        begin(request.carrying(payload));
        requireNonNull(transfer(id)).bytesDone().set(length);
        rest.accept(Message.reply(Message.Type.CTS, id, request.receiveId(), 0, request.length() - length));
        return Message.reply(Message.Type.READRSP, id, request.receiveId(), 0, length)
                .carrying(payload);
    }

    void receiveData(Message data, List<Message> replies) {
        LongTransfer transfer = transfer(data.receiveId());
        if (transfer == null) {
            return;
        }
        if (data.type() == Message.Type.READRSP) {
            transfer.sendId().set(data.sendId());
        }
        long received = transfer.bytesDone().add(data.length());
        if (transfer.bytesLeft() > 0 && (received - transfer.start()) % network.window() == 0) {
            replies.add(allowMore(transfer, data.receiveId()));
        } else if (transfer.bytesLeft() == 0) {
            acknowledge(transfer.request(), replies);
        }
    }

    /** All the data of this request has been taken. */
    static void acknowledge(Message request, List<Message> replies) {
        if (request.has(Message.DELIVERY_COMPLETE)) {
            replies.add(Message.reply(Message.Type.RECEIPT, request.sendId(), 0, 0, 0));
        }
    }

    private Message allowMore(LongTransfer transfer, int id) {
        long window = Math.min(transfer.bytesLeft(), network.window());
        return Message.reply(Message.Type.CTS, (int) transfer.sendId().get(), id, 0, window);
    }

    void sendWindow(Message clearToSend, List<Message> replies) {
        LongTransfer transfer = transfer(clearToSend.sendId());
        if (transfer != null) {
            long start = transfer.bytesDone().get();
            long end = transfer.bytesDone().add(Math.min(clearToSend.length(), transfer.bytesLeft()));
            Message header = Message.reply(Message.Type.CTSDATA, 0, clearToSend.receiveId(), 0, 0);
            replies.addAll(network.split(header.carrying(transfer.request().payload()), start, end, Long.MAX_VALUE));
        }
    }

    /** Offers a message again, by long-CTS, whose receiver cannot read it. */
    void fallBack(Message nack, List<Message> replies) {
        LongTransfer transfer = transfer(nack.sendId());
        if (transfer != null) {
            Message refused = transfer.request();
            int flags = refused.flags() | Message.READ_NACK;
            replies.add(Message.request(
                    Message.Type.LONGCTS_RTM,
                    flags,
                    nack.sendId(),
                    refused.number(),
                    refused.totalLength(),
                    refused.tag()));
        }
    }

    /** Null for an id that was never handed out, which a provider with damaged memory may send. */
    private @Nullable LongTransfer transfer(int id) {
        List<LongTransfer> all = transfers.snapshot();
        return id >= 0 && id < all.size() ? all.get(id) : null;
    }

    /** {@code start} is where its first window begins. */
    private record LongTransfer(Message request, long start, Cell bytesDone, Cell sendId) {
        long bytesLeft() {
            return request.totalLength() - bytesDone.get();
        }
    }
}
