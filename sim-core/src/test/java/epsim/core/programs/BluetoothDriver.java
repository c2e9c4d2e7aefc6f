package epsim.core.programs;

import java.util.List;

/**
 * A driver stops once no request is in it. The bug: a request tests the stopping flag before it takes the lock under
 * which it is counted, so the driver can stop in between.
 */
final class BluetoothDriver {
    private final Machine machine;
    private final Twin twin;
    private final Machine.Lock lock;
    private final Machine.Variable users;
    private final Machine.Variable stopping;
    private final Machine.Variable drained;
    private final Machine.Variable stopped;
    private final Machine.Variable admitted;

    BluetoothDriver(Machine machine, Twin twin) {
        this.machine = machine;
        this.twin = twin;
        lock = machine.lock("users_lock");
        users = machine.variable("users");
        stopping = machine.variable("stopping");
        drained = machine.variable("drained");
        stopped = machine.variable("stopped");
        admitted = machine.variable("admitted");
    }

    void run() {
        // The driver counts as a user of itself until it stops.
        users.set(1);
        machine.concurrently(List.of(this::request, this::stop));
    }

    private void request() {
        if (twin == Twin.CORRECT) {
            lock.holding(() -> {
                if (stopping.get() == 0) {
                    enter();
                }
            });
        } else if (stopping.get() == 0) {
            lock.holding(this::enter);
        }
        if (admitted.get() == 1) {
            machine.check(stopped.get() == 0, "no request runs in a stopped driver");
            lock.holding(this::leave);
        }
    }

    private void stop() {
        stopping.set(1);
        lock.holding(this::leave);
        if (drained.get() == 1) {
            stopped.set(1);
        }
    }

    private void enter() {
        users.add(1);
        admitted.set(1);
    }

    private void leave() {
        users.add(-1);
        if (users.get() == 0) {
            drained.set(1);
        }
    }
}
