package epsim.models.internal.libfabric.efa.device;

import epsim.core.Cell;
import epsim.core.Channel;
import epsim.core.Sim;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;

/** A remote process's side of the protocol with one local queue pair. It has a receive ready for every message. */
final class Conversation {
    private final WireSettings network;
    private final QueuePair local;
    private final RemoteAddress remote;
    private final LongTransfers transfers;
    private final MessageOrder messages;
    private final Cell hasSentHandshake;
    private final Cell hasSentRequest;
    private final Cell messagesSent;
    private final Cell localRequests;
    private final Cell remoteRequests;
    private final Cell hasReceivedHandshake;

    /** The CTS packets that came before the handshake, without which no data is sent. */
    private final Channel<Message> heldWindows;

    /** The remote process's operations that wait for the handshake. */
    private final Channel<Runnable> heldOperations;

    Conversation(Sim sim, WireSettings network, QueuePair local, RemoteAddress remote) {
        this.network = network;
        this.local = local;
        this.remote = remote;
        transfers = new LongTransfers(sim, network);
        messages = new MessageOrder(sim, remote, transfers);
        hasSentHandshake = sim.cell(0);
        hasSentRequest = sim.cell(0);
        messagesSent = sim.cell(0);
        localRequests = sim.cell(0);
        remoteRequests = sim.cell(0);
        hasReceivedHandshake = sim.cell(0);
        heldWindows = sim.channel();
        heldOperations = sim.channel();
    }

    RemoteAddress remote() {
        return remote;
    }

    void send(long size, OptionalLong tag, int flags, boolean needsHandshake) {
        int number = (int) messagesSent.add(1) - 1;
        Runnable start = () -> {
            Message.Type type = network.rtmFor(size, hasReceivedHandshake.get() != 0);
            post(Message.request(type, flags, transfers.nextId(), number, size, tag)
                    .carrying(payloadOf(number)));
        };
        if (needsHandshake) {
            afterHandshake(start);
        } else {
            start.run();
        }
    }

    /** A write or a read without RDMA. */
    void emulate(Message.Type type, int flags, long size, int memory) {
        post(Message.request(type, flags, transfers.nextId(), 0, size, OptionalLong.empty())
                .naming(memory));
    }

    private void post(Message request) {
        List<Message> packets = network.packetsOf(request);
        switch (request.type()) {
            case LONGCTS_RTM, LONGREAD_RTM, LONGCTS_RTW, RTR -> transfers.begin(packets.get(0));
            default -> {}
        }
        hasSentRequest.set(1);
        packets.forEach(packet -> local.sendHere(this, packet));
    }

    /** As {@code efa_rdm_ep_enforce_handshake_for_txe}. */
    void afterHandshake(Runnable operation) {
        if (hasReceivedHandshake.get() != 0) {
            operation.run();
            return;
        }
        heldOperations.add(operation);
        if (hasSentRequest.get() == 0) {
            post(Message.HANDSHAKE_REQUEST);
        }
    }

    void sendDatagram(long size) {
        if (size <= network.packetSize()) {
            int number = countRequest(false);
            local.sendHere(this, Message.datagram(size).numbered(number).carrying(payloadOf(number)));
        }
    }

    /** Numbers the requests of one side that have no header: RDMA reads and writes, and efa-direct's messages. */
    int countRequest(boolean isLocal) {
        return (int) (isLocal ? localRequests : remoteRequests).add(1) - 1;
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
            case EAGER_RTM, MEDIUM_RTM, LONGCTS_RTM, LONGREAD_RTM -> messages.receive(message, replies);
            case EAGER_RTW -> LongTransfers.acknowledge(message, replies);
            case LONGCTS_RTW -> replies.add(transfers.accept(message));
            case RTR ->
                replies.add(transfers.respond(
                        message, payloadOf(-1 - transfers.nextId()), rest -> sendWindow(rest, replies)));
            case CTSDATA, READRSP -> transfers.receiveData(message, replies);
            case CTS -> sendWindow(message, replies);
            case READ_NACK -> transfers.fallBack(message, replies);
            case HANDSHAKE -> receiveHandshake(replies);
            case EOR, RECEIPT, READ_CONTEXT, WRITE_CONTEXT, DATAGRAM -> {}
        }
        return replies;
    }

    private void sendWindow(Message clearToSend, List<Message> replies) {
        if (hasReceivedHandshake.get() != 0) {
            transfers.sendWindow(clearToSend, replies);
        } else {
            heldWindows.add(clearToSend);
        }
    }

    private void receiveHandshake(List<Message> replies) {
        hasReceivedHandshake.set(1);
        for (Message held = heldWindows.poll(); held != null; held = heldWindows.poll()) {
            transfers.sendWindow(held, replies);
        }
        for (Runnable held = heldOperations.poll(); held != null; held = heldOperations.poll()) {
            held.run();
        }
    }
}
