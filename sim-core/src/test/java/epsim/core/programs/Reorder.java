package epsim.core.programs;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Nine threads set the same pair of variables, and a tenth expects both or neither to be set. The bug: there is no
 * lock. It shows only if the tenth looks after some first write and before every second one.
 */
final class Reorder {
    private static final int SETTERS = 9;

    private Reorder() {}

    static void run(Machine machine, Twin twin) {
        Machine.Lock lock = twin == Twin.CORRECT ? machine.lock("pair_lock") : Runnable::run;
        Machine.Variable a = machine.variable("a");
        Machine.Variable b = machine.variable("b");
        Runnable set = () -> {
            a.set(1);
            b.set(-1);
        };
        Runnable look = () -> machine.check(
                (a.get() == 0 && b.get() == 0) || (a.get() == 1 && b.get() == -1), "both or neither are set");

        List<Runnable> threads = new ArrayList<>(Collections.nCopies(SETTERS, () -> lock.holding(set)));
        threads.add(() -> lock.holding(look));
        machine.concurrently(threads);
    }
}
