package epsim.models.internal.libfabric.efa.device;

import epsim.core.Cell;
import epsim.core.Channel;
import epsim.core.Sim;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A remote process's side of the protocol with one local queue pair. It has a receive ready for every message. */
final class Conversation {
    private final Sim sim;
    private final WireSettings network;
    private final RemoteAddress remote;
    private final Cell hasSentHandshake;
    private final Cell messagesSent;
    private final Channel<Integer> messagesReceived;

    /** An index of {@link #messagesReceived}, which spares each new message a search through all earlier ones. */
    private final Set<Integer> receivedIndex = new TreeSet<>();

    /** A transfer's place here is the remote process's id for it. */
    private final Channel<LongTransfer> transfers;

    Conversation(Sim sim, WireSettings network, RemoteAddress remote) {
        this.sim = sim;
        this.network = network;
        this.remote = remote;
        hasSentHandshake = sim.cell(0);
        messagesSent = sim.cell(0);
        messagesReceived = sim.channel();
        transfers = sim.channel();
    }

    RemoteAddress remote() {
        return remote;
    }

    /** The packet with which the remote process begins a send. */
    Message beginSend(long size, OptionalLong tag) {
        int number = (int) messagesSent.add(1) - 1;
        Message request = Message.request(transfers.size(), number, size, network.packetSize(), tag);
        if (request.type() == Message.Type.LONGCTS_RTM) {
            transfers.add(new LongTransfer(request, sim.cell(request.length())));
        }
        return request;
    }

    /** Hands the remote process a packet, and returns what it sends in reply. */
    List<Message> receive(Message message) {
        List<Message> replies = new ArrayList<>(2);
        if (hasSentHandshake.get() == 0) {
            hasSentHandshake.set(1);
            replies.add(Message.HANDSHAKE);
        }
        if (message.type().isRequest()) {
            if (!receivedIndex.add(message.number())
                    && messagesReceived.snapshot().contains(message.number())) {
                sim.note(() -> remote + " drops " + message + ": it has had that id already");
                return replies;
            }
            messagesReceived.add(message.number());
        }
        switch (message.type()) {
            case LONGCTS_RTM -> {
                LongTransfer transfer = new LongTransfer(message, sim.cell(message.length()));
                replies.add(allowMore(transfer, transfers.size()));
                transfers.add(transfer);
            }
            case CTSDATA -> receiveData(message, replies);
            case CTS -> sendWindow(message, replies);
            case HANDSHAKE, EAGER_RTM -> {}
        }
        return replies;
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
            replies.add(Message.data(clearToSend.receiveId(), offset, Math.min(network.packetSize(), end - offset)));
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
