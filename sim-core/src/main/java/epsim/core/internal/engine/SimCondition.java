package epsim.core.internal.engine;

import epsim.core.Condition;
import epsim.core.Mutex;
import epsim.core.Sim;
import epsim.core.Timer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** A condition variable, as a tracked flag for each thread that has ever waited on it. */
final class SimCondition implements Condition {
    private final Run run;
    private final Sim sim;
    private final Store store;
    private final String name;
    private final int waiterCount;
    private final SortedMap<Integer, Integer> waitingByThread = new TreeMap<>();

    SimCondition(Run run, Sim sim, String name) {
        this.run = run;
        this.sim = sim;
        this.name = name;
        store = run.store;
        waiterCount = run.newLocation(0);
    }

    @Override
    public void await(Mutex mutex) {
        int waiting = enqueue(mutex);
        sim.await(name, () -> store.read(waiting) == 0);
        mutex.lock();
    }

    @Override
    public boolean await(Mutex mutex, Duration timeout) {
        Timer timer = sim.timer(timeout);
        int waiting = enqueue(mutex);
        sim.await(name, () -> store.read(waiting) == 0 || timer.expired());
        boolean signalled = store.read(waiting) == 0;
        if (signalled) {
            timer.cancel();
        } else {
            dequeue(waiting);
        }
        mutex.lock();
        return signalled;
    }

    @Override
    public void signal() {
        List<Integer> waiters = waiters();
        if (!waiters.isEmpty()) {
            dequeue(waiters.get(sim.choose(name + " wakes", waiters.size())));
        }
    }

    @Override
    public void broadcast() {
        waiters().forEach(this::dequeue);
    }

    private List<Integer> waiters() {
        run.scheduler.point(Point.SYNC, this);
        List<Integer> waiters = new ArrayList<>();
        if (store.read(waiterCount) > 0) {
            for (int waiting : waitingByThread.values()) {
                if (store.read(waiting) != 0) {
                    waiters.add(waiting);
                }
            }
        }
        return waiters;
    }

    private int enqueue(Mutex mutex) {
        // A signal sent without the mutex can slip in here, and be lost.
        run.scheduler.point(Point.SYNC, this);
        int waiting = waitingByThread.computeIfAbsent(run.scheduler.thread().index, unused -> run.newLocation(0));
        store.write(waiting, 1);
        store.add(waiterCount, 1);
        mutex.unlock();
        return waiting;
    }

    private void dequeue(int waiting) {
        store.write(waiting, 0);
        store.add(waiterCount, -1);
    }
}
