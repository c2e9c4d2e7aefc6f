package epsim.models.internal.libfabric.efa.device;

import epsim.core.Cell;
import epsim.core.Channel;
import epsim.core.Sim;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A remote process's side of the protocol with one local queue pair. It has a receive ready for every message. */
final class Conversation {
    private final Sim sim;
    private final WireSettings network;
    private final RemoteAddress remote;
    private final Cell hasSentHandshake;
    private final Cell messagesSent;
    private final Cell hasReceivedHandshake;
    private final Cell expectedMessage;

    /** The requests that have overtaken an earlier one. One that is matched stays until it is the oldest. */
    private final Channel<Message> earlyRequests;

    /** An index of those that are not matched yet, which spares each request a search through thousands. */
    private final Map<Long, Message> earlyByNumber = new TreeMap<>();

    /** The CTS packets that came before the handshake, without which no data is sent. */
    private final Channel<Message> heldWindows;

    /** A transfer's place here is the remote process's id for it. */
    private final Channel<LongTransfer> transfers;

    Conversation(Sim sim, WireSettings network, RemoteAddress remote) {
        this.sim = sim;
        this.network = network;
        this.remote = remote;
        hasSentHandshake = sim.cell(0);
        messagesSent = sim.cell(0);
        hasReceivedHandshake = sim.cell(0);
        expectedMessage = sim.cell(0);
        earlyRequests = sim.channel();
        heldWindows = sim.channel();
        transfers = sim.channel();
    }

    RemoteAddress remote() {
        return remote;
    }

    /** The packet with which the remote process begins a send. */
    Message beginSend(long size, OptionalLong tag) {
        int number = (int) messagesSent.add(1) - 1;
        Message request = Message.request(transfers.size(), number, size, network.packetSize(), tag)
                .carrying(payloadOf(number));
        if (request.type() == Message.Type.LONGCTS_RTM) {
            transfers.add(new LongTransfer(request, sim.cell(request.length())));
        }
        return request;
    }

    Message datagram(long size) {
        return Message.datagram(size).carrying(payloadOf((int) messagesSent.add(1)));
    }

    /** Tells a message from the sender's other ones, and but for a collision from those of other senders. */
    private long payloadOf(int number) {
        return ((long) Objects.hash(remote.process().name(), remote.connectionId()) << Integer.SIZE) + number;
    }

    /** Hands the remote process a packet, and returns what it sends in reply. */
    List<Message> receive(Message message) {
        if (message.type() == Message.Type.DATAGRAM) {
            return List.of();
        }
        List<Message> replies = new ArrayList<>(2);
        if (hasSentHandshake.get() == 0) {
            hasSentHandshake.set(1);
            replies.add(Message.HANDSHAKE);
        }
        switch (message.type()) {
            case EAGER_RTM, LONGCTS_RTM -> reorder(message, replies);
            case CTSDATA -> receiveData(message, replies);
            case CTS -> {
                if (hasReceivedHandshake.get() != 0) {
                    sendWindow(message, replies);
                } else {
                    heldWindows.add(message);
                }
            }
            case DATAGRAM -> {}
            case HANDSHAKE -> {
                hasReceivedHandshake.set(1);
                for (Message held = heldWindows.poll(); held != null; held = heldWindows.poll()) {
                    sendWindow(held, replies);
                }
            }
        }
        return replies;
    }

    /** Requests are matched in the order of their ids, as in {@code efa_rdm_peer_reorder_msg}. */
    private void reorder(Message request, List<Message> replies) {
        long expected = expectedMessage.get();
        if (request.number() < expected) {
            sim.note(() -> remote + " drops " + request + ": it has had that id already");
        } else if (request.number() > expected) {
            earlyRequests.add(request);
            earlyByNumber.putIfAbsent((long) request.number(), request);
        } else {
            for (Message next = request; next != null; next = takeEarly(expectedMessage.add(1))) {
                match(next, replies);
            }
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
            LongTransfer transfer = new LongTransfer(request, sim.cell(request.length()));
            replies.add(allowMore(transfer, transfers.size()));
            transfers.add(transfer);
        }
    }

    private void receiveData(Message data, List<Message> replies) {
        LongTransfer transfer = transfer(data.receiveId());
        if (transfer == null) {
            return;
        }
        long received = transfer.bytesDone().add(data.length());
        boolean windowIsFull = (received - transfer.request().length()) % network.window() == 0;
        if (windowIsFull && transfer.bytesLeft() > 0) {
            replies.add(allowMore(transfer, data.receiveId()));
        }
    }

    private Message allowMore(LongTransfer transfer, int id) {
        return Message.clearToSend(transfer.request().sendId(), id, Math.min(transfer.bytesLeft(), network.window()));
    }

    private void sendWindow(Message clearToSend, List<Message> replies) {
        LongTransfer transfer = transfer(clearToSend.sendId());
        if (transfer == null) {
            return;
        }
        long start = transfer.bytesDone().get();
        long end = transfer.bytesDone().add(Math.min(clearToSend.length(), transfer.bytesLeft()));
        for (long offset = start; offset < end; offset += network.packetSize()) {
            replies.add(Message.data(clearToSend.receiveId(), offset, Math.min(network.packetSize(), end - offset))
                    .carrying(transfer.request().payload()));
        }
    }

    /** Null for an id that was never handed out, which a provider with damaged memory may send. */
    private @Nullable LongTransfer transfer(int id) {
        List<LongTransfer> all = transfers.snapshot();
        return id >= 0 && id < all.size() ? all.get(id) : null;
    }

    /** A message of several packets, in either direction. */
    private record LongTransfer(Message request, Cell bytesDone) {
        long bytesLeft() {
            return request.totalLength() - bytesDone.get();
        }
    }
}
