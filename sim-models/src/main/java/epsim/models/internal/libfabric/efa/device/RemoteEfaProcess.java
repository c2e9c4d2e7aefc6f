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
        RemoteAddress self = address();
        QueuePair target = ((Destination) to).publishedQueuePair();
        if (target != null && self.isReachable()) {
            Conversation conversation = target.conversationWith(self);
            target.sendHere(
                    conversation,
                    ((Destination) to).isDirect() ? conversation.datagram(size) : conversation.beginSend(size, tag));
        }
    }

    @Override
    public void write(Endpoint to, RemoteAccess memory, Set<TransmitFlag> flags) {
        access(to, memory, WorkCompletion.Opcode.RDMA_WRITE, flags.contains(TransmitFlag.REMOTE_DATA));
    }

    @Override
    public void read(Endpoint from, RemoteAccess memory) {
        access(from, memory, WorkCompletion.Opcode.RDMA_READ, false);
    }

    private void access(Endpoint through, RemoteAccess memory, WorkCompletion.Opcode opcode, boolean immediate) {
        RemoteAddress self = address();
        QueuePair target = ((Destination) through).publishedQueuePair();
        if (target != null && self.isReachable()) {
            target.accessHere(self, memory, opcode, immediate);
        }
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
    }
}
