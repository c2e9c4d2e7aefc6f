package epsim.models.internal.ucx.ucp.application;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.core.Cell;
import epsim.core.Channel;
import epsim.core.Finding;
import epsim.core.Sim;
import epsim.core.SimThread;
import epsim.models.internal.os.PerThread;
import java.util.function.LongSupplier;

/**
 * Checks the application's side of UCX's API contract. It sees only the application's calls and their results, and the
 * library model never sees it.
 */
final class UcpContract {
    /** The rules that it watches; the model's page lists them under the same ids. */
    enum Rule {
        U3("a forced close needs UCP_ERR_HANDLING_MODE_PEER"),
        U4("an endpoint is gone once its close is called, and the application frees the close's request"),
        U8("the application frees a request that it has cancelled"),
        U9("a request is freed once, and not used afterwards"),
        U10("a send's buffer is left alone until the send has finished"),
        U12("a remote key is destroyed after its operations have finished and before its endpoint"),
        U13("a worker or a context is not used after it is destroyed"),
        U14("a worker is used by threads only as its thread mode allows"),
        U15("mapped memory is unmapped after its operations have finished and before its context is cleaned up"),
        U16("the application makes only calls that its release has");

        private final String text;

        Rule(String text) {
            this.text = text;
        }
    }

    enum ThreadMode {
        SINGLE,
        SERIALIZED,
        MULTI
    }

    /** Something that the application holds, until it ends it. */
    static final class Lifetime {
        private final String name;
        private final Rule rule;
        private final Cell ended;

        /** The things that must end before this one does. */
        private final Channel<Lifetime> dependents;

        /** How many calls of each thread use it now. With one shared count, polling threads would wake each other. */
        private final PerThread<Cell> calls;

        private Lifetime(Sim sim, String name, Rule rule) {
            this.name = name;
            this.rule = rule;
            ended = sim.cell(0);
            dependents = sim.channel();
            calls = new PerThread<>(sim, () -> sim.cell(0));
        }

        /** The same thing under another rule. */
        private Lifetime(Lifetime same, Rule rule) {
            this.rule = rule;
            name = same.name;
            ended = same.ended;
            dependents = same.dependents;
            calls = same.calls;
        }

        Lifetime under(Rule other) {
            return new Lifetime(this, other);
        }

        boolean hasEnded() {
            return ended.get() != 0;
        }

        Rule rule() {
            return rule;
        }

        void mustOutlive(Lifetime dependent) {
            dependents.add(dependent);
        }
    }

    /** Which threads may call a worker. {@code callers} counts those that are in a call of a serialized one. */
    record Access(Lifetime worker, ThreadMode mode, SimThread creator, Cell callers) {}

    private final Sim sim;

    UcpContract(Sim sim) {
        this.sim = sim;
    }

    /** @param rule what is broken by using it after its end, or by leaving it open for too long */
    Lifetime begin(String name, Rule rule) {
        return new Lifetime(sim, name, rule);
    }

    Lifetime operation(Rule rule) {
        return begin("the operation", rule);
    }

    /** From now on {@code request} must be freed before its worker is destroyed. */
    void cancelled(Lifetime request, Access access) {
        access.worker.dependents.add(request.under(Rule.U8));
    }

    void use(Lifetime lifetime) {
        require(!lifetime.hasEnded(), lifetime.rule, lifetime, "is used after the application has ended it");
    }

    /** Makes a call that uses {@code lifetime}, which no other thread may end meanwhile. */
    @CanIgnoreReturnValue
    long during(Lifetime lifetime, LongSupplier call) {
        use(lifetime);
        Cell calls = lifetime.calls.get();
        calls.add(1);
        long result = call.getAsLong();
        calls.add(-1);
        return result;
    }

    void end(Lifetime lifetime) {
        use(lifetime);
        Cell own = lifetime.calls.get();
        for (Cell calls : lifetime.calls.all()) {
            require(
                    calls.equals(own) || calls.get() == 0,
                    lifetime.rule,
                    lifetime,
                    "is ended while another thread is in a call that uses it");
        }
        for (Lifetime dependent : lifetime.dependents.snapshot()) {
            if (!dependent.hasEnded()) {
                throw breach(dependent.rule, lifetime.name + " is ended before " + dependent.name);
            }
        }
        lifetime.ended.set(1);
    }

    /** Notes an end that the application has learnt of, perhaps not for the first time. */
    void learnOfEnd(Lifetime lifetime) {
        lifetime.ended.set(1);
    }

    /** Makes a call on a worker or on one of its objects. */
    @CanIgnoreReturnValue
    long onWorker(Access access, LongSupplier call) {
        Lifetime worker = access.worker;
        use(worker);
        if (access.mode == ThreadMode.SINGLE) {
            require(access.creator.equals(sim.currentThread()), Rule.U14, worker, "belongs to another thread");
        } else if (access.mode == ThreadMode.SERIALIZED) {
            require(access.callers.add(1) == 1, Rule.U14, worker, "is used by two threads at once");
        }
        long result = during(worker, call);
        if (access.mode == ThreadMode.SERIALIZED) {
            access.callers.add(-1);
        }
        return result;
    }

    void require(boolean kept, Rule rule, Lifetime subject, String breach) {
        if (!kept) {
            throw breach(rule, subject.name + " " + breach);
        }
    }

    private RuntimeException breach(Rule rule, String what) {
        return sim.fail(
                Finding.Kind.MISUSE, what + " (rule " + rule + ": " + rule.text + "; see ucp.h)", "rule " + rule);
    }
}
