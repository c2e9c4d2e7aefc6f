package epsim.core.programs;

import java.util.ArrayList;
import java.util.List;

/**
 * The owner of a queue pushes and pops at its tail without a lock, and two thieves take from its head under one. Each
 * side claims a slot and then looks at the other's index. The bug: the owner looks first, so both can get the last job.
 */
final class WorkStealingQueue {
    private static final int ROUNDS = 2;
    private static final int STEALS = 2;

    /** Each job is a digit of its own, so the sum of the jobs taken tells how often each one was. */
    private static final List<Integer> JOBS = List.of(1, 10, 100, 1000);

    private final Machine machine;
    private final Twin twin;
    private final Machine.Lock lock;
    private final Machine.Variable head;
    private final Machine.Variable tail;
    private final Machine.Variable popped;
    private final Machine.Variable stolen;
    private final List<Machine.Variable> slots = new ArrayList<>();

    WorkStealingQueue(Machine machine, Twin twin) {
        this.machine = machine;
        this.twin = twin;
        lock = machine.lock("queue_lock");
        head = machine.variable("head");
        tail = machine.variable("tail");
        popped = machine.variable("popped");
        stolen = machine.variable("stolen");
        for (int i = 0; i < JOBS.size(); i++) {
            slots.add(machine.variable("slot"));
        }
    }

    void run() {
        machine.concurrently(List.of(this::own, this::thieve, this::thieve));
        machine.check(popped.get() + stolen.get() == 1111, "each job was taken once");
    }

    private void own() {
        for (int round = 0; round < ROUNDS; round++) {
            push(JOBS.get(2 * round));
            push(JOBS.get(2 * round + 1));
            pop();
        }
        for (int left = 0; left < ROUNDS; left++) {
            pop();
        }
    }

    private void thieve() {
        for (int i = 0; i < STEALS; i++) {
            lock.holding(this::steal);
        }
    }

    private void push(int job) {
        long end = tail.get();
        slots.get((int) end).set(job);
        tail.set(end + 1);
    }

    private void pop() {
        if (!tryPop()) {
            // A thief may have claimed a slot that it will give back. Under the lock the head stands still.
            lock.holding(this::tryPop);
        }
    }

    private boolean tryPop() {
        long last = tail.get() - 1;
        long first;
        if (twin == Twin.CORRECT) {
            tail.set(last);
            first = head.get();
        } else {
            first = head.get();
            tail.set(last);
        }
        if (first > last) {
            tail.set(last + 1);
            return false;
        }
        popped.add(slots.get((int) last).get());
        return true;
    }

    private void steal() {
        long first = head.get();
        head.set(first + 1);
        if (first < tail.get()) {
            stolen.add(slots.get((int) first).get());
        } else {
            head.set(first);
        }
    }
}
