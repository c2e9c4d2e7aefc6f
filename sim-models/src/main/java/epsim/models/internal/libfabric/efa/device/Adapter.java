package epsim.models.internal.libfabric.efa.device;

import epsim.core.Cell;
import epsim.core.Channel;
import epsim.core.Sim;
import epsim.models.fabric.RemoteAccess;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** The EFA device, with rdma-core's table of its queue pairs. */
public final class Adapter {
    /** Queue pair numbers are below this. */
    public static final int QUEUE_PAIRS = 1024;

    final Sim sim;
    final WireSettings network;
    private final MemoryKeys keys;
    private final boolean reusesNumbersAtOnce;
    private final Channel<QueuePair> queuePairs;
    private final Cell nextNumber;
    private final Channel<RemoteAccess> announced;

    public Adapter(Sim sim, WireSettings network, boolean reusesNumbersAtOnce) {
        this.sim = sim;
        this.network = network;
        this.reusesNumbersAtOnce = reusesNumbersAtOnce;
        queuePairs = sim.channel();
        nextNumber = sim.cell(0);
        announced = sim.channel();
        keys = new MemoryKeys(sim);
    }

    public MemoryKeys keys() {
        return keys;
    }

    /** Gives the memory that a peer names in a request a number, above 0, which fits in the packet's header. */
    int announce(RemoteAccess memory) {
        announced.add(memory);
        return announced.size();
    }

    /** The memory of a number from a header, or null if it names none. */
    public @Nullable RemoteAccess remoteAccess(long number) {
        return number > 0 && number <= announced.size() ? announced.snapshot().get((int) number - 1) : null;
    }

    public DeviceQueue createCompletionQueue() {
        return new DeviceQueue(this);
    }

    /** Whether {@code ibv_destroy_cq} would refuse the queue. */
    public boolean isInUse(DeviceQueue queue) {
        for (QueuePair pair : queuePairs.snapshot()) {
            if (pair.completesTo(queue)) {
                return true;
            }
        }
        return false;
    }

    /** {@code efadv_create_qp_ex}; null if the device has no number left. */
    public @Nullable QueuePair createQueuePair(String name, DeviceQueue sends, DeviceQueue receives) {
        sim.preempt();
        BitSet taken = new BitSet();
        for (QueuePair pair : queuePairs.snapshot()) {
            taken.set(pair.number());
        }
        int next = reusesNumbersAtOnce ? QUEUE_PAIRS : taken.nextClearBit((int) nextNumber.get());
        int number = next < QUEUE_PAIRS ? next : taken.nextClearBit(0);
        if (number == QUEUE_PAIRS) {
            return null;
        }
        nextNumber.set(number + 1L);
        QueuePair pair = new QueuePair(this, name, number, sends, receives);
        queuePairs.add(pair);
        sim.note(() -> name + " gets QP " + number);
        return pair;
    }

    /** {@code ibv_destroy_qp}. The pair makes no more completions, but those that it has made stay in their queues. */
    public void destroy(QueuePair pair) {
        sim.preempt();
        pair.stop();
        queuePairs.removeIf(pair::equals);
        sim.note(() -> "QP " + pair.number() + " is destroyed");
        // The number is free from here on, and the caller has yet to drain its completions.
        sim.preempt();
    }

    @Nullable
    QueuePair queuePair(int number) {
        for (QueuePair pair : queuePairs.snapshot()) {
            if (pair.number() == number) {
                return pair;
            }
        }
        return null;
    }
}
