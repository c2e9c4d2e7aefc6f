package epsim.models.internal.libfabric.efa.device;

import epsim.core.Cell;
import epsim.core.Channel;
import epsim.core.Sim;
import epsim.models.fabric.Fabric;
import epsim.models.fabric.RemoteAccess;
import epsim.models.internal.libfabric.api.BufferContents;
import epsim.models.internal.libfabric.efa.device.WorkCompletion.Opcode;
import epsim.models.internal.libfabric.efa.device.WorkCompletion.Received;
import epsim.models.internal.libfabric.efa.device.WorkCompletion.Sent;
import epsim.models.internal.libfabric.efa.device.WorkCompletion.Status;
import epsim.models.internal.libfabric.efa.device.WorkCompletion.Written;
import java.util.List;
import java.util.function.Supplier;

/** {@code ibv_qp}, of EFA's reliable and unordered kind. Each posted request ends in one completion. */
public final class QueuePair {
    final Adapter adapter;
    private final Sim sim;
    private final WireSettings network;
    private final MemoryKeys keys;
    private final String name;
    private final int number;
    private final DeviceQueue sends;
    private final DeviceQueue receives;
    private final Cell running;
    private final Channel<PostedBuffer> postedBuffers;
    /** Packets that found no buffer. Their senders try again once there is one. */
    private final Channel<Runnable> refused;

    private final Channel<Conversation> conversations;

    QueuePair(Adapter adapter, String name, int number, DeviceQueue sends, DeviceQueue receives) {
        this.adapter = adapter;
        sim = adapter.sim;
        network = adapter.network;
        keys = adapter.keys();
        this.name = name;
        this.number = number;
        this.sends = sends;
        this.receives = receives;
        running = sim.cell(1);
        postedBuffers = sim.channel();
        refused = sim.channel();
        conversations = sim.channel();
    }

    public int number() {
        return number;
    }

    /** {@code ibv_post_recv}. */
    public void postReceive(long request, Segment buffer) {
        postedBuffers.add(new PostedBuffer(request, buffer));
        Runnable retry = refused.poll();
        if (retry != null) {
            retry.run();
        }
    }

    /** The request of the oldest posted buffer, or NULL. */
    long takePostedBuffer() {
        PostedBuffer posted = postedBuffers.poll();
        return posted == null ? 0 : posted.request();
    }

    /** {@code ibv_wr_send}. The device reads {@code payload} when it sends the message. */
    public void postSend(long request, RemoteAddress to, Message message, Segment payload) {
        Conversation conversation = conversationWith(to);
        if (message.type() != Message.Type.DATAGRAM) {
            send(request, conversation, message, payload);
        } else if (message.length() > network.packetSize()) {
            sends.add(new Sent(this, request, Opcode.SEND, Status.BAD_LENGTH));
        } else {
            send(request, conversation, message.numbered(conversation.countRequest(true)), payload);
        }
    }

    private void send(long request, Conversation conversation, Message message, Segment payload) {
        RemoteAddress to = conversation.remote();
        travel(
                new Flow(conversation, true, message.receiveId(), message.length()),
                message,
                () -> name + " -> " + to + ": " + message,
                () -> deliver(request, conversation, message, payload));
    }

    private void deliver(long request, Conversation conversation, Message message, Segment payload) {
        RemoteAddress to = conversation.remote();
        // The QPs of efa-direct retry for ever.
        if (!reaches(request, Opcode.SEND, to, payload, message.type() != Message.Type.DATAGRAM)) {
            return;
        }
        load(payload);
        WorkCompletion success = new Sent(this, request, Opcode.SEND, Status.SUCCESS);
        List<Message> replies = conversation.receive(message);
        if (network.reorders() && !replies.isEmpty()) {
            sim.post(() -> to + " -> " + name + ": ack of " + message, () -> acknowledge(success));
            replies.forEach(reply -> sendHere(conversation, reply));
        } else {
            sends.add(success);
            replies.forEach(reply -> arrive(conversation, reply));
        }
    }

    /** {@code ibv_wr_rdma_read}, from memory that the peer keeps registered. */
    public void postRead(long request, RemoteAddress from, Segment into) {
        postRead(request, from, into, 0);
    }

    /** The same for a part of a buffer, which begins {@code offset} bytes into it. */
    public void postRead(long request, RemoteAddress from, Segment into, long offset) {
        int count = conversationWith(from).countRequest(true);
        sim.post(() -> name + " -> " + from + ": read " + count, () -> {
            if (reaches(request, Opcode.RDMA_READ, from, into, false)) {
                BufferContents.copyIn(
                        sim.heap(), into.address() - offset, offset, into.length(), BufferContents.STREAM);
                sends.add(new Sent(this, request, Opcode.RDMA_READ, Status.SUCCESS));
            }
        });
    }

    /** {@code ibv_wr_rdma_write}, or {@code ibv_wr_rdma_write_imm}. */
    public void postWrite(long request, RemoteAddress to, Segment from, boolean immediate) {
        int count = conversationWith(to).countRequest(true);
        sim.post(() -> name + " -> " + to + ": write " + count, () -> {
            if (reaches(request, Opcode.RDMA_WRITE, to, from, immediate && !network.unsolicitedWrites())) {
                load(from);
                sends.add(new Sent(this, request, Opcode.RDMA_WRITE, Status.SUCCESS));
            }
        });
    }

    /** Whether the request gets through. If not, it has failed, or its queue pair is gone. */
    private boolean reaches(long request, Opcode opcode, RemoteAddress to, Segment local, boolean needsBuffer) {
        if (!isRunning()) {
            return false;
        }
        Status status = Status.SUCCESS;
        if (!keys.accepts(local.key())) {
            status = Status.INVALID_LKEY;
        } else if (!to.isReachable()) {
            sim.note(() -> to + " is gone: error CQE");
            status = Status.PEER_GONE;
        } else if (needsBuffer && sim.faultPoint(Fabric.RECEIVER_NOT_READY, "the peer's queue pair")) {
            status = Status.RECEIVER_NOT_READY;
        }
        if (status != Status.SUCCESS) {
            sends.add(new Sent(this, request, opcode, status));
        }
        return status == Status.SUCCESS;
    }

    private void load(Segment memory) {
        if (memory.address() != 0 && memory.length() > 0) {
            sim.heap().readRange(memory.address(), memory.length());
        }
    }

    private void acknowledge(WorkCompletion success) {
        if (isRunning()) {
            sends.add(success);
        }
    }

    /** Puts a packet of the remote process on its way. It arrives even if that process dies meanwhile. */
    void sendHere(Conversation conversation, Message message) {
        travel(
                new Flow(conversation, false, message.receiveId(), message.length()),
                message,
                () -> conversation.remote() + " -> " + name + ": " + message,
                () -> arrive(conversation, message));
    }

    private void arrive(Conversation conversation, Message message) {
        if (!isRunning()) {
            return;
        }
        PostedBuffer posted = postedBuffers.poll();
        if (posted == null) {
            refused.add(() -> sendHere(conversation, message));
        } else {
            receives.add(new Received(
                    this, posted.request(), conversation.remote(), message, store(message, posted.memory())));
        }
    }

    private Status store(Message message, Segment buffer) {
        if (buffer.equals(Segment.NONE)) {
            return Status.SUCCESS;
        }
        if (!keys.accepts(buffer.key())) {
            return Status.INVALID_LKEY;
        }
        if (message.length() > buffer.length()) {
            return Status.BAD_LENGTH;
        }
        BufferContents.copyIn(sim.heap(), buffer.address(), 0, message.length(), message.payload());
        return Status.SUCCESS;
    }

    /** A remote device's write or read of local memory. Only a write with immediate data shows in a queue here. */
    void accessHere(RemoteAddress source, RemoteAccess memory, Opcode opcode, boolean immediate) {
        String verb = opcode == Opcode.RDMA_READ ? "read " : "write ";
        access(source, memory, verb + conversationWith(source).countRequest(false), immediate);
    }

    private void access(RemoteAddress source, RemoteAccess memory, String what, boolean immediate) {
        sim.post(() -> source + " -> " + name + ": " + what, () -> {
            if (!isRunning() || !source.isReachable() || !keys.accepts(memory.key())) {
                return;
            }
            boolean needsBuffer = immediate && !network.unsolicitedWrites();
            if (needsBuffer && postedBuffers.isEmpty()) {
                refused.add(() -> access(source, memory, what, true));
                return;
            }
            memory.copy(0, memory.length());
            if (immediate) {
                receives.add(
                        new Written(this, needsBuffer ? takePostedBuffer() : 0, source, memory.length(), !needsBuffer));
            }
        });
    }

    private void travel(Flow flow, Message message, Supplier<String> text, Runnable arrival) {
        if (message.type() == Message.Type.CTSDATA) {
            sim.postSymmetric(flow, text, arrival);
        } else {
            sim.post(text, arrival);
        }
    }

    Conversation conversationWith(RemoteAddress remote) {
        for (Conversation conversation : conversations.snapshot()) {
            if (conversation.remote().equals(remote)) {
                return conversation;
            }
        }
        Conversation conversation = new Conversation(sim, network, this, remote);
        conversations.add(conversation);
        return conversation;
    }

    boolean completesTo(DeviceQueue queue) {
        return sends.equals(queue) || receives.equals(queue);
    }

    boolean isRunning() {
        return running.get() != 0;
    }

    void stop() {
        running.set(0);
    }

    private record PostedBuffer(long request, Segment memory) {}

    /** The data packets of one transfer that have one length, which can stand in for each other. */
    private record Flow(Conversation conversation, boolean outbound, int transfer, long length) {}
}
