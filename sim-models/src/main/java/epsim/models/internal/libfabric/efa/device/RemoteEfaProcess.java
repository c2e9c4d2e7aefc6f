package epsim.models.internal.libfabric.efa.device;

import epsim.core.Cell;
import epsim.core.Sim;
import epsim.models.fabric.Endpoint;
import epsim.models.fabric.FabricPeer;
import epsim.models.fabric.RemoteAccess;
import epsim.models.fabric.TransmitFlag;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A process on another host that speaks EFA's protocol without fault, until it is killed. */
public final class RemoteEfaProcess implements FabricPeer {
    private final String name;
    /** The connection id of its latest start, negated once it is dead. */
    private final Cell life;

    public RemoteEfaProcess(Sim sim, String name) {
        this.name = name;
        life = sim.cell(1);
    }

    /** The address that it published last. */
    public RemoteAddress address() {
        return new RemoteAddress(this, Math.abs(life.get()));
    }

    @Override
    public void die() {
        life.set(-Math.abs(life.get()));
    }

    @Override
    public void restart() {
        life.set(Math.abs(life.get()) + 1);
    }

    @Override
    public void send(Endpoint to, long size, OptionalLong tag) {
        send(to, size, tag, Set.of());
    }

    @Override
    public void send(Endpoint to, long size, OptionalLong tag, Set<TransmitFlag> flags) {
        Destination destination = (Destination) to;
        QueuePair target = reachable(destination);
        if (target == null) {
            return;
        }
        Conversation conversation = target.conversationWith(address());
        if (destination.isDirect()) {
            conversation.sendDatagram(size);
        } else {
            boolean needsHandshake =
                    flags.contains(TransmitFlag.DELIVERY_COMPLETE) && destination.negotiatesDeliveryComplete();
            conversation.send(size, tag, Message.flagsOf(flags), needsHandshake);
        }
    }

    @Override
    public void write(Endpoint to, RemoteAccess memory, Set<TransmitFlag> flags) {
        access((Destination) to, memory, WorkCompletion.Opcode.RDMA_WRITE, flags);
    }

    @Override
    public void read(Endpoint from, RemoteAccess memory) {
        access((Destination) from, memory, WorkCompletion.Opcode.RDMA_READ, Set.of());
    }

    private void access(
            Destination through, RemoteAccess memory, WorkCompletion.Opcode opcode, Set<TransmitFlag> flags) {
        QueuePair target = reachable(through);
        if (target == null) {
            return;
        }
        RemoteAddress self = address();
        Runnable rdma = () -> target.accessHere(self, memory, opcode, flags.contains(TransmitFlag.REMOTE_DATA));
        if (through.isDirect()) {
            rdma.run();
            return;
        }
        Conversation conversation = target.conversationWith(self);
        WireSettings network = target.adapter.network;
        Message.Type type =
                opcode == WorkCompletion.Opcode.RDMA_READ ? Message.Type.RTR : network.rtwFor(memory.length());
        Runnable emulation = () ->
                conversation.emulate(type, Message.flagsOf(flags), memory.length(), target.adapter.announce(memory));
        conversation.afterHandshake(network.rdma() ? rdma : emulation);
    }

    private @Nullable QueuePair reachable(Destination destination) {
        QueuePair target = destination.publishedQueuePair();
        return address().isReachable() ? target : null;
    }

    String name() {
        return name;
    }

    boolean answersTo(long connectionId) {
        return life.get() == connectionId;
    }

    /** A local endpoint as a remote process knows it. */
    public interface Destination {
        /** What {@code fi_getname} gave, which outlives the endpoint; null until it has been enabled. */
        @Nullable
        QueuePair publishedQueuePair();

        /** Whether it is of efa-direct, to which a peer sends bare messages. */
        boolean isDirect();

        /** Whether a peer of its release waits for the handshake before it asks for a receipt. */
        default boolean negotiatesDeliveryComplete() {
            return false;
        }
    }
}
