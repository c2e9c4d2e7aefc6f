package epsim.scenarios.internal.language;

import epsim.core.Cell;
import epsim.core.Channel;
import epsim.core.Ref;
import epsim.models.fabric.AddressVector;
import epsim.models.fabric.Completion;
import epsim.models.fabric.CompletionQueue;
import epsim.models.fabric.Counter;
import epsim.models.fabric.Endpoint;
import epsim.models.fabric.Errno;
import epsim.models.fabric.EventQueue;
import epsim.models.fabric.FabricPeer;
import epsim.models.fabric.Peek;
import epsim.models.fabric.RemoteAccess;
import epsim.models.fabric.Transfer;
import epsim.models.fabric.TransmitFlag;
import java.util.Optional;
import java.util.Set;

/** An endpoint of {@link FakeProvider}. A send completes at some later time, with EIO if its peer is dead by then. */
final class FakeEndpoint extends FakeFabric.FakeFid implements Endpoint {
    static final String ENABLE_FAILS = "enable-fails";

    private final Channel<Transfer> receives = sim.channel();
    private final Cell unexpected = sim.cell(0);
    private final Cell inFlight = sim.cell(0);
    private final Ref<FakeFabric.FakePeer> connected = sim.ref();
    private FakeQueues.Completions tx;
    private FakeQueues.Completions rx;
    private FakeQueues.Events events;
    private FakeFabric.FakeAv addresses;
    private FakeQueues.Count sent;

    FakeEndpoint(FakeFabric fabric, String name) {
        super(fabric, name);
    }

    @Override
    public int bind(CompletionQueue queue, Direction direction) {
        tx = direction == Direction.RECEIVE ? tx : (FakeQueues.Completions) queue;
        rx = direction == Direction.TRANSMIT ? rx : (FakeQueues.Completions) queue;
        return dependOn(queue);
    }

    @Override
    public int bind(AddressVector vector) {
        addresses = (FakeFabric.FakeAv) vector;
        return dependOn(vector);
    }

    @Override
    public int bind(EventQueue queue) {
        events = (FakeQueues.Events) queue;
        return dependOn(queue);
    }

    @Override
    public int bind(Counter counter, Set<Counter.Event> counted) {
        sent = counted.contains(Counter.Event.SEND) ? (FakeQueues.Count) counter : sent;
        return dependOn(counter);
    }

    @Override
    public int enable() {
        return sim.faultPoint(ENABLE_FAILS, "listen") ? Errno.EADDRINUSE.result() : 0;
    }

    @Override
    public int send(Transfer transfer) {
        sim.preempt();
        if (inFlight.get() == fabric.settings().number("depth")) {
            return Errno.EAGAIN.result();
        }
        inFlight.add(1);
        FakeFabric.FakePeer peer =
                addresses == null ? connected.get() : addresses.peers.snapshot().get((int) transfer.address());
        sim.post(() -> "a send ends", () -> {
            inFlight.add(-1);
            if (transfer.context() != 0) {
                complete(tx, transfer, peer.dead().get() == 0 ? null : Errno.EIO);
            }
            if (sent != null) {
                (peer.dead().get() == 0 ? sent.successes : sent.errors).add(1);
            }
        });
        return 0;
    }

    @Override
    public int send(Transfer transfer, Set<TransmitFlag> flags) {
        sim.heap().readRange(transfer.buffer(), transfer.length());
        return send(transfer);
    }

    @Override
    public int write(Transfer transfer, Set<TransmitFlag> flags) {
        return send(transfer, flags);
    }

    @Override
    public long injectSize() {
        return 64;
    }

    @Override
    public int peek(Transfer transfer, Peek flags) {
        boolean claimed = flags == Peek.RECEIVE_CLAIMED || flags == Peek.DISCARD_CLAIMED;
        boolean found = claimed || unexpected.get() > 0;
        if (found && !claimed && flags != Peek.LOOK) {
            unexpected.add(-1);
        }
        complete(rx, transfer, found ? null : Errno.ENOMSG);
        return 0;
    }

    FakeEndpoint answering(FakeListener.Call call) {
        call.answered();
        connected.set(call.peer());
        return this;
    }

    @Override
    public int accept() {
        return connect(connected.get());
    }

    void serve(RemoteAccess memory, boolean withData) {
        if (closed.get() == 0) {
            memory.copy(0, memory.length());
            if (withData) {
                rx.entries.add(new Completion(0, memory.length(), Optional.empty(), false));
            }
        }
    }

    @Override
    public int read(Transfer transfer) {
        return send(transfer);
    }

    @Override
    public int receive(Transfer transfer) {
        sim.preempt();
        receives.add(transfer);
        if (unexpected.get() > 0) {
            unexpected.add(-1);
            arrive();
        }
        return 0;
    }

    /** Reports one message at once, which leaves the buffer posted. */
    @Override
    public int receiveMany(Transfer transfer, long minimumFree) {
        rx.entries.add(new Completion(transfer.context(), 1, Optional.empty(), true));
        return receive(transfer);
    }

    @Override
    public int cancel(long context) {
        for (Transfer posted : receives.snapshot()) {
            if (posted.context() == context) {
                receives.removeIf(posted::equals);
                complete(rx, posted, Errno.ECANCELED);
            }
        }
        return 0;
    }

    @Override
    public int connect(FabricPeer peer) {
        FakeFabric.FakePeer remote = (FakeFabric.FakePeer) peer;
        connected.set(remote);
        sim.post(
                () -> "a handshake ends",
                () -> events.entries.add(
                        remote.dead().get() == 0
                                ? new EventQueue.Connected(this)
                                : new EventQueue.Failed(this, Errno.ECONNREFUSED)));
        return 0;
    }

    @Override
    public int shutdown() {
        events.entries.add(new EventQueue.Shutdown(this));
        return 0;
    }

    void arrive() {
        Transfer posted = receives.poll();
        if (posted == null) {
            unexpected.add(1);
        } else {
            complete(rx, posted, null);
        }
    }

    private static void complete(FakeQueues.Completions queue, Transfer transfer, Errno error) {
        queue.entries.add(new Completion(transfer.context(), transfer.length(), Optional.ofNullable(error), false));
    }
}
