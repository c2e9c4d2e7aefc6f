package epsim.scenarios.internal.language;

import epsim.core.Cell;
import epsim.models.fabric.EventQueue;
import epsim.models.fabric.PassiveEndpoint;

/** A passive endpoint of {@link FakeProvider}. */
final class FakeListener extends FakeFabric.FakeFid implements PassiveEndpoint {
    private FakeQueues.Events events;

    /** Its block is allocated when it is read, and leaks unless it is answered. */
    record Call(FakeListener listener, FakeFabric.FakePeer peer, Cell block) implements Request {
        void answered() {
            listener.sim.heap().free(block.get());
        }
    }

    FakeListener(FakeFabric fabric, String name) {
        super(fabric, name);
    }

    @Override
    public int bind(EventQueue queue) {
        events = (FakeQueues.Events) queue;
        return dependOn(queue);
    }

    @Override
    public int listen() {
        return 0;
    }

    @Override
    public int reject(Request request) {
        ((Call) request).answered();
        return 0;
    }

    void arrive(FakeFabric.FakePeer peer) {
        if (closed.get() == 0 && peer.dead().get() == 0) {
            events.requests.add(new Call(this, peer, sim.cell(0)));
        }
    }
}
