package epsim.models.internal.libfabric.efa.device;

import epsim.core.Cell;
import epsim.core.Channel;
import epsim.core.Sim;
import epsim.models.fabric.Fabric;
import epsim.models.internal.libfabric.efa.device.WorkCompletion.Status;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** {@code ibv_qp}, of EFA's reliable and unordered kind. Each posted packet ends in one completion. */
public final class QueuePair {
    private final Sim sim;
    private final WireSettings network;
    private final String name;
    private final int number;
    private final DeviceQueue sends;
    private final DeviceQueue receives;
    private final Cell running;
    private final Channel<Long> postedBuffers;
    /** Packets that found no buffer. Their senders try again once there is one. */
    private final Channel<Runnable> refused;

    private final Channel<Conversation> conversations;

    QueuePair(Sim sim, WireSettings network, String name, int number, DeviceQueue sends, DeviceQueue receives) {
        this.sim = sim;
        this.network = network;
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
    public void postReceive(long request) {
        postedBuffers.add(request);
        Runnable retry = refused.poll();
        if (retry != null) {
            retry.run();
        }
    }

    @Nullable
    Long takePostedBuffer() {
        return postedBuffers.poll();
    }

    /** {@code ibv_wr_send}. */
    public void postSend(long request, RemoteAddress to, Message message) {
        Conversation conversation = conversationWith(to);
        travel(
                new Flow(conversation, true, message.receiveId(), message.length()),
                message,
                () -> name + " -> " + to + ": " + message,
                () -> deliver(request, conversation, message));
    }

    private void deliver(long request, Conversation conversation, Message message) {
        if (!isRunning()) {
            return;
        }
        RemoteAddress to = conversation.remote();
        if (!to.isReachable()) {
            sim.note(() -> to + " is gone: error CQE");
            sends.add(new WorkCompletion.Sent(this, request, Status.PEER_GONE));
            return;
        }
        if (sim.faultPoint(Fabric.RECEIVER_NOT_READY, "the peer's queue pair")) {
            sends.add(new WorkCompletion.Sent(this, request, Status.RECEIVER_NOT_READY));
            return;
        }
        WorkCompletion success = new WorkCompletion.Sent(this, request, Status.SUCCESS);
        List<Message> replies = conversation.receive(message);
        if (network.reorders() && !replies.isEmpty()) {
            sim.post(() -> to + " -> " + name + ": ack of " + message, () -> acknowledge(success));
            replies.forEach(reply -> sendHere(conversation, reply));
        } else {
            sends.add(success);
            replies.forEach(reply -> arrive(conversation, reply));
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
        Long buffer = postedBuffers.poll();
        if (buffer == null) {
            refused.add(() -> sendHere(conversation, message));
        } else {
            receives.add(new WorkCompletion.Received(this, buffer, conversation.remote(), message));
        }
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
        Conversation conversation = new Conversation(sim, network, remote);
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

    /** The data packets of one transfer that have one length, which can stand in for each other. */
    private record Flow(Conversation conversation, boolean outbound, int transfer, long length) {}
}
