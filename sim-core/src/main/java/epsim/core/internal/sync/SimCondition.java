package epsim.core.internal.sync;

import epsim.core.Condition;
import epsim.core.Mutex;
import epsim.core.Sim;
import epsim.core.Timer;
import epsim.core.internal.schedule.Scheduler;
import epsim.core.internal.schedule.SwitchPoint;
import epsim.core.internal.state.Store;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** A condition variable, as a tracked flag for each thread that has ever waited on it. */
public final class SimCondition implements Condition {
    private final Scheduler scheduler;
    private final Sim sim;
    private final Store store;
    private final String name;
    private final int waiterCount;
    private final SortedMap<Integer, Integer> waitingByThread = new TreeMap<>();

    public SimCondition(Store store, Scheduler scheduler, Sim sim, String name) {
        this.scheduler = scheduler;
        this.sim = sim;
        this.name = name;
        this.store = store;
        waiterCount = scheduler.newLocation(0);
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
        scheduler.point(SwitchPoint.SYNC, this);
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
        scheduler.point(SwitchPoint.SYNC, this);
        int waiting = waitingByThread.computeIfAbsent(scheduler.thread().index, unused -> scheduler.newLocation(0));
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
