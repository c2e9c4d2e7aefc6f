package epsim.core.programs;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** One thread checks its increment of a counter, and seven more increment it. The bug: the seven take another lock. */
final class WrongLock {
    private static final int OTHERS = 7;

    private WrongLock() {}

    static void run(Machine machine, Twin twin) {
        Machine.Lock counterLock = machine.lock("counter_lock");
        Machine.Lock othersLock = twin == Twin.CORRECT ? counterLock : machine.lock("other_lock");
        Machine.Variable counter = machine.variable("counter");

        List<Runnable> threads = new ArrayList<>();
        threads.add(() -> counterLock.holding(() -> {
            long before = counter.get();
            counter.add(1);
            machine.check(counter.get() == before + 1, "the counter grew by one");
        }));
        threads.addAll(Collections.nCopies(OTHERS, () -> othersLock.holding(() -> counter.add(1))));
        machine.concurrently(threads);
    }
}
