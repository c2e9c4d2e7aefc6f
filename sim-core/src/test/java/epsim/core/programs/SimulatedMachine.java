package epsim.core.programs;

import epsim.core.Field;
import epsim.core.Heap;
import epsim.core.Loop;
import epsim.core.Mutex;
import epsim.core.Sim;
import epsim.core.SimThread;
import epsim.core.Struct;
import java.util.ArrayList;
import java.util.List;

/** Variables live in the heap, as a model's fields do, so most runs do not switch threads between their accesses. */
record SimulatedMachine(Sim sim) implements Machine {
    private static final Field VALUE = Struct.named("variable").field("value");

    private record Global(Heap heap, long address) implements Variable {
        @Override
        public long get() {
            return heap.read(address, VALUE);
        }

        @Override
        public void set(long value) {
            heap.write(address, VALUE, value);
        }
    }

    @Override
    public Variable variable(String name) {
        return new Global(sim.heap(), sim.heap().global(VALUE.size(), name));
    }

    @Override
    public Lock lock(String name) {
        Mutex mutex = sim.mutex(name);
        return section -> {
            mutex.lock();
            section.run();
            mutex.unlock();
        };
    }

    @Override
    public void concurrently(List<Runnable> bodies) {
        List<SimThread> threads = new ArrayList<>();
        for (Runnable body : bodies) {
            threads.add(sim.spawn("thread" + threads.size(), body));
        }
        threads.forEach(SimThread::join);
    }

    @Override
    public void check(boolean condition, String assertion) {
        sim.check(condition, assertion);
    }

    @Override
    public void repeat(int times, Runnable body) {
        Loop loop = sim.boundedLoop();
        for (int round = 0; round < times; round++) {
            loop.lap(round);
            body.run();
        }
    }
}
