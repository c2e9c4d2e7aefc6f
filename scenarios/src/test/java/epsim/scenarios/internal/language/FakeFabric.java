package epsim.scenarios.internal.language;

import epsim.core.Cell;
import epsim.core.Channel;
import epsim.core.Heap;
import epsim.core.Sim;
import epsim.models.Arguments;
import epsim.models.StepContext;
import epsim.models.fabric.AddressVector;
import epsim.models.fabric.CompletionQueue;
import epsim.models.fabric.Counter;
import epsim.models.fabric.Domain;
import epsim.models.fabric.Endpoint;
import epsim.models.fabric.Errno;
import epsim.models.fabric.EventQueue;
import epsim.models.fabric.Fabric;
import epsim.models.fabric.FabricPeer;
import epsim.models.fabric.Fid;
import epsim.models.fabric.MemoryRegion;
import epsim.models.fabric.Opened;
import epsim.models.fabric.PassiveEndpoint;
import epsim.models.fabric.RemoteAccess;
import epsim.models.fabric.TransmitFlag;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Supplier;

/** The state of {@link FakeProvider} in one run. */
record FakeFabric(Sim sim, Arguments settings) implements Fabric {
    @Override
    public Set<Feature> features() {
        return settings.word("endpoints").equals("msg")
                ? EnumSet.of(Feature.CONNECTED_ENDPOINTS)
                : settings.word("endpoints").equals("unknown")
                        ? EnumSet.allOf(Feature.class)
                        : EnumSet.range(Feature.RDM_ENDPOINTS, Feature.PASSIVE_ENDPOINTS);
    }

    @Override
    public Opened<Domain> openDomain(String name, Domain.Attributes attributes, Endpoint.Type type) {
        return open(name, () -> new FakeDomain(this, name));
    }

    @Override
    public Opened<EventQueue> openEventQueue(String name) {
        return open(name, () -> new FakeQueues.Events(this, name));
    }

    @Override
    public Opened<PassiveEndpoint> openPassiveEndpoint(String name) {
        return open(name, () -> new FakeListener(this, name));
    }

    @Override
    public FabricPeer peer(String name) {
        return new FakePeer(sim, sim.cell(0));
    }

    @Override
    public int perform(String step, StepContext context) {
        if (step.equals("make")) {
            if (sim.faultPoint(Heap.ALLOCATION_FAILS, "widget")) {
                return Errno.ENOMEM.result();
            }
            context.define("name", context.fullName("name"));
            return 0;
        }
        if (context.has("after")) {
            sim.await("a thread", () -> context.hasEnded("after"));
        }
        String widget = context.object("widget", String.class);
        sim.note(() -> "poked " + widget);
        return (int) -context.number("error");
    }

    <T> Opened<T> open(String name, Supplier<T> make) {
        return sim.faultPoint(Heap.ALLOCATION_FAILS, name) ? Opened.failed(Errno.ENOMEM) : Opened.ok(make.get());
    }

    /** An object with a block of the heap, which leaks unless it is closed, and a count of what depends on it. */
    static class FakeFid implements Fid {
        final FakeFabric fabric;
        final Sim sim;
        final Cell closed;
        private final long block;
        private final Cell dependents;
        private final List<FakeFid> parents = new ArrayList<>();

        FakeFid(FakeFabric fabric, String name) {
            this.fabric = fabric;
            sim = fabric.sim;
            block = sim.heap().malloc(8, name);
            dependents = sim.cell(0);
            closed = sim.cell(0);
        }

        final int dependOn(Object parent) {
            parents.add((FakeFid) parent);
            ((FakeFid) parent).dependents.add(1);
            return 0;
        }

        @Override
        public int close() {
            sim.preempt();
            if (dependents.get() > 0 && fabric.settings.flag("refuses")) {
                return Errno.EBUSY.result();
            }
            parents.forEach(parent -> parent.dependents.add(-1));
            sim.heap().free(block);
            closed.set(1);
            return 0;
        }
    }

    record FakePeer(Sim sim, Cell dead) implements FabricPeer {
        @Override
        public void die() {
            dead.set(1);
        }

        @Override
        public void restart() {
            dead.set(0);
        }

        @Override
        public void send(Endpoint to, long size, OptionalLong tag) {
            sim.post(() -> "a message arrives", ((FakeEndpoint) to)::arrive);
        }

        @Override
        public void write(Endpoint to, RemoteAccess memory, Set<TransmitFlag> flags) {
            sim.post(
                    () -> "a write arrives",
                    () -> ((FakeEndpoint) to).serve(memory, flags.contains(TransmitFlag.REMOTE_DATA)));
        }

        @Override
        public void read(Endpoint from, RemoteAccess memory) {
            write(from, memory, Set.of());
        }

        @Override
        public void connect(PassiveEndpoint listener) {
            sim.post(() -> "a request arrives", () -> ((FakeListener) listener).arrive(this));
        }
    }

    private static final class FakeDomain extends FakeFid implements Domain {
        FakeDomain(FakeFabric fabric, String name) {
            super(fabric, name);
        }

        @Override
        public Opened<CompletionQueue> openCompletionQueue(String name, CompletionQueue.Attributes attributes) {
            return fabric.open(name, () -> child(new FakeQueues.Completions(fabric, name)));
        }

        @Override
        public Opened<AddressVector> openAddressVector(String name) {
            return fabric.open(name, () -> child(new FakeAv(fabric, name)));
        }

        @Override
        public Opened<Endpoint> openEndpoint(String name, Endpoint.Type type) {
            return fabric.open(name, () -> child(new FakeEndpoint(fabric, name)));
        }

        @Override
        public Opened<Fid> registerMemory(String name, long buffer, long length) {
            return fabric.open(name, () -> child(new FakeRegion(fabric, name)));
        }

        @Override
        public Opened<MemoryRegion> registerTarget(String name, long buffer, long length) {
            return fabric.open(name, () -> child(new FakeRegion(fabric, name)));
        }

        @Override
        public Opened<Counter> openCounter(String name, Counter.Attributes attributes) {
            return fabric.open(name, () -> child(new FakeQueues.Count(fabric, name)));
        }

        @Override
        public Opened<Endpoint> openEndpoint(String name, PassiveEndpoint.Request request) {
            return fabric.open(
                    name, () -> child(new FakeEndpoint(fabric, name).answering((FakeListener.Call) request)));
        }

        private <T extends FakeFid> T child(T child) {
            child.dependOn(this);
            return child;
        }
    }

    private static final class FakeRegion extends FakeFid implements MemoryRegion {
        FakeRegion(FakeFabric fabric, String name) {
            super(fabric, name);
        }

        @Override
        public long key() {
            return 1;
        }

        @Override
        public int bind(Endpoint endpoint) {
            return 0;
        }

        @Override
        public int enable() {
            return 0;
        }
    }

    static final class FakeAv extends FakeFid implements AddressVector {
        final Channel<FakePeer> peers = sim.channel();

        FakeAv(FakeFabric fabric, String name) {
            super(fabric, name);
        }

        @Override
        public long insert(FabricPeer peer) {
            peers.add((FakePeer) peer);
            return peers.size() - 1L;
        }

        @Override
        public int remove(long address) {
            return 0;
        }
    }
}
