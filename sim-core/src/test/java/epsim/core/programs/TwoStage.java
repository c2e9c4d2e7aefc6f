package epsim.core.programs;

import java.util.List;

/**
 * A writer updates two variables, each under its own lock. The bug: it lets go of the first lock before the second
 * stage, so a reader can see half of the update.
 */
final class TwoStage {
    private TwoStage() {}

    static void run(Machine machine, Twin twin) {
        Machine.Lock firstLock = machine.lock("first_lock");
        Machine.Lock secondLock = machine.lock("second_lock");
        Machine.Variable first = machine.variable("first");
        Machine.Variable second = machine.variable("second");
        Machine.Variable seen = machine.variable("seen");
        Runnable secondStage = () -> secondLock.holding(() -> second.set(first.get() + 1));
        Runnable writer = () -> {
            firstLock.holding(() -> {
                first.set(1);
                if (twin == Twin.CORRECT) {
                    secondStage.run();
                }
            });
            if (twin == Twin.BUGGY) {
                secondStage.run();
            }
        };
        Runnable reader = () -> {
            firstLock.holding(() -> seen.set(first.get()));
            if (seen.get() != 0) {
                secondLock.holding(() -> machine.check(second.get() == seen.get() + 1, "both stages are done"));
            }
        };
        machine.concurrently(List.of(writer, reader));
    }
}
