package epsim.reports.internal.story;

import epsim.core.Cell;
import epsim.core.Field;
import epsim.core.Heap;
import epsim.core.Lists;
import epsim.core.Mutex;
import epsim.core.Options;
import epsim.core.Pool;
import epsim.core.Program;
import epsim.core.Sim;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.core.internal.Runner;
import epsim.core.internal.trace.Trace;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Small programs that fail, and their traces. */
public final class Failures {
    private static final Struct DOMAIN = Struct.named("domain");
    private static final Field SENDS = DOMAIN.listNode("sends");
    private static final Struct OP = Struct.named("op");
    private static final Field STATE = OP.field("state");
    private static final Field ENTRY = OP.listNode("entry");
    private static final int SLOTS = 4;
    private static final Options OPTIONS =
            Options.defaults().withMemory(Options.Memory.ASAN).withSwitching(Options.Switching.LOCKS);

    private Failures() {}

    /** A domain has one list of sends, whose nodes lie in the pools of its endpoints. An error unlinks twice. */
    @Upstream(file = "provider.c")
    private static final class Provider {
        private record Endpoint(String name, long region, Pool pool) {}

        private final Sim sim;
        private final Heap heap;
        private final Mutex lock;
        private final long domain;

        Provider(Sim sim) {
            this.sim = sim;
            heap = sim.heap();
            lock = sim.mutex("domain_lock");
            domain = heap.global(DOMAIN.size(), "dom");
            heap.lists().initHead(domain, SENDS);
        }

        @Upstream("ep_open")
        Endpoint open(String name) {
            sim.call(() -> "open(" + name + ")");
            Pool pool = heap.pool(name + ".ops", OP.size());
            long region = heap.malloc(SLOTS * OP.size(), name + ".ops");
            pool.addRegion(region, SLOTS);
            return new Endpoint(name, region, pool);
        }

        @Upstream("ep_send")
        long send(Endpoint endpoint) {
            long op = prepare(endpoint);
            lock.lock();
            heap.lists().insertTail(op, ENTRY, SENDS.in(domain));
            lock.unlock();
            return op;
        }

        @Upstream("op_construct")
        long prepare(Endpoint endpoint) {
            sim.call(() -> "send(" + endpoint.name() + ")");
            long op = endpoint.pool().take();
            heap.rename(op, () -> endpoint.name() + ".op[" + endpoint.pool().indexOf(op) + "]");
            heap.lists().initNode(op, ENTRY);
            return op;
        }

        @Upstream("op_handle_error")
        void handleError(long op) {
            sim.call(() -> "poll(cq)");
            lock.lock();
            sim.note(() -> "error completion for " + heap.describe(op));
            heap.lists().remove(op, ENTRY);
            lock.unlock();
        }

        @Upstream("op_release")
        void complete(Endpoint endpoint, long op) {
            sim.call(() -> "poll(cq)");
            heap.lists().remove(op, ENTRY);
            endpoint.pool().release(op);
        }

        @Upstream("progress")
        void progress() {
            sim.call(() -> "poll(cq)");
            lock.lock();
            heap.lists().walk(SENDS.in(domain), ENTRY, op -> heap.read(op, STATE) == 0);
            lock.unlock();
        }

        @Upstream("ep_close")
        void close(Endpoint endpoint, long op) {
            sim.call(() -> "close(" + endpoint.name() + ")");
            lock.lock();
            heap.lists().remove(op, ENTRY);
            endpoint.pool().release(op);
            heap.free(endpoint.region());
            lock.unlock();
        }
    }

    public static Trace useAfterFree() {
        return useAfterFree("a", 0, 3);
    }

    /**
     * The op of the endpoint {@code name} is unlinked again after its old neighbour's pool was freed. Before that,
     * {@code bystanders} threads use the list without harm, and the list is polled {@code polls} times.
     */
    public static Trace useAfterFree(String name, int bystanders, int polls) {
        return firstFailure(OPTIONS, sim -> {
            Provider provider = new Provider(sim);
            for (int i = 0; i < bystanders; i++) {
                String bystander = "bystander[" + i + "]";
                sim.spawn(bystander, () -> {
                            Provider.Endpoint own = provider.open(bystander + ".ep");
                            provider.close(own, provider.send(own));
                        })
                        .join();
            }
            Provider.Endpoint a = provider.open(name);
            Provider.Endpoint b = provider.open("b");
            long first = provider.send(a);
            long second = provider.send(b);
            sim.call(() -> "FAULT: the peer dies");
            deliver(sim, 3, "packet of " + name + ".op[0] is delivered");
            sim.spawn("poller", () -> {
                        IntStream.range(0, polls).forEach(poll -> provider.progress());
                        provider.handleError(first);
                    })
                    .join();
            sim.spawn("closer", () -> provider.close(b, second)).join();
            provider.close(a, first);
        });
    }

    /** The second unlink puts a slot on the list that has since been reused, and points at itself. */
    public static Trace spin() {
        return firstFailure(OPTIONS, sim -> {
            Provider provider = new Provider(sim);
            Provider.Endpoint endpoint = provider.open("ep");
            long first = provider.send(endpoint);
            long second = provider.send(endpoint);
            provider.handleError(first);
            provider.complete(endpoint, second);
            provider.prepare(endpoint);
            provider.handleError(first);
            provider.progress();
        });
    }

    /** As {@link #useAfterFree()}, at the end of a list of {@code others} sound nodes. */
    public static Trace longList(int others) {
        return firstFailure(OPTIONS, sim -> {
            Provider provider = new Provider(sim);
            IntStream.range(0, others).forEach(i -> provider.send(provider.open("other[" + i + "]")));
            Provider.Endpoint a = provider.open("a");
            Provider.Endpoint b = provider.open("b");
            long first = provider.send(a);
            long second = provider.send(b);
            provider.handleError(first);
            provider.close(b, second);
            provider.close(a, first);
        });
    }

    public static Trace deadlock() {
        return firstFailure(OPTIONS, sim -> {
            Mutex cq = sim.mutex("cq_lock");
            Mutex ep = sim.mutex("ep_lock");
            Mutex log = sim.mutex("log_lock");
            sim.spawn("closer", () -> new Locker(sim).lockBoth("close(ep)", log, ep, cq));
            sim.spawn("poller", () -> new Locker(sim).lockBoth("poll(cq)", log, cq, ep));
        });
    }

    @Upstream(file = "locks.c")
    private record Locker(Sim sim) {
        @Upstream("lock_both")
        void lockBoth(String call, Mutex harmless, Mutex outer, Mutex inner) {
            sim.call(() -> call);
            harmless.lock();
            harmless.unlock();
            outer.lock();
            inner.lock();
            inner.unlock();
            outer.unlock();
        }
    }

    /** One thread frees an object after another has checked that it is there. */
    public static Trace closeDuringPoll() {
        return firstFailure(OPTIONS, sim -> {
            Poller poller =
                    new Poller(sim, sim.mutex("cq_lock"), sim.cell(sim.heap().malloc(OP.size(), "ep")));
            sim.spawn("poller", poller::poll);
            sim.spawn("closer", poller::close);
        });
    }

    /** The poller reads under a lock that the closer does not take to free. */
    public static Trace race() {
        return firstFailure(OPTIONS.withRaces(true), sim -> {
            Poller poller =
                    new Poller(sim, sim.mutex("cq_lock"), sim.cell(sim.heap().malloc(OP.size(), "ep")));
            sim.spawn("poller", poller::poll);
            sim.spawn("closer", () -> {
                sim.sleep(Duration.ofSeconds(1));
                poller.close();
            });
        });
    }

    @Upstream(file = "cq.c")
    private record Poller(Sim sim, Mutex lock, Cell endpoint) {
        @Upstream("cq_poll")
        void poll() {
            sim.call(() -> "poll(cq)");
            long seen = endpoint.get();
            lock.lock();
            if (seen != 0) {
                sim.heap().read(seen, STATE);
            }
            lock.unlock();
        }

        @Upstream("ep_close")
        void close() {
            sim.call(() -> "close(ep)");
            sim.mutex("ep_lock").destroy();
            sim.heap().free(endpoint.get());
            endpoint.set(0);
        }
    }

    /** A race, and after it the damage and the crash of {@link #useAfterFree()}. */
    public static Trace raceAndCrash() {
        Program program = sim -> {
            Poller poller =
                    new Poller(sim, sim.mutex("cq_lock"), sim.cell(sim.heap().malloc(OP.size(), "ep")));
            sim.spawn("poller", poller::poll);
            sim.sleep(Duration.ofSeconds(1));
            poller.close();
            Provider provider = new Provider(sim);
            Provider.Endpoint a = provider.open("a");
            Provider.Endpoint b = provider.open("b");
            long first = provider.send(a);
            long second = provider.send(b);
            provider.handleError(first);
            provider.close(b, second);
            provider.close(a, first);
        };
        return new Runner(program, OPTIONS.withRaces(true)).trace(0);
    }

    /** Three calls under one lock, which another thread takes between the first and the second. */
    public static Trace relocked() {
        Program program = sim -> {
            Mutex lock = sim.mutex("ep_lock");
            lock.lock();
            sim.call(() -> "first()");
            lock.unlock();
            sim.spawn("other", () -> {
                        lock.lock();
                        lock.unlock();
                    })
                    .join();
            lock.lock();
            sim.call(() -> "second()");
            sim.call(() -> "third()");
            lock.unlock();
        };
        return new Runner(program, OPTIONS).trace(0);
    }

    /** A clean run that holds one lock throughout, and takes another in each of its {@code calls}. */
    public static Trace longUnderALock(int calls) {
        Program program = sim -> {
            Mutex outer = sim.mutex("outer");
            Mutex inner = sim.mutex("inner");
            outer.lock();
            for (int call = 0; call < calls; call++) {
                sim.call(() -> "work()");
                inner.lock();
                inner.unlock();
            }
            outer.unlock();
        };
        return new Runner(program, OPTIONS).trace(0);
    }

    /** A block is never freed. */
    public static Trace leak() {
        return firstFailure(OPTIONS, sim -> sim.heap().malloc(OP.size(), "ep"));
    }

    /** A node is unlinked twice, and no harm comes of it. */
    public static Trace harmlessDamage() {
        Program program = sim -> {
            Lists lists = sim.heap().lists();
            long head = sim.heap().global(OP.size(), "head");
            long op = sim.heap().global(OP.size(), "op");
            lists.initHead(head, ENTRY);
            lists.insertTail(op, ENTRY, ENTRY.in(head));
            lists.remove(op, ENTRY);
            lists.remove(op, ENTRY);
        };
        return new Runner(program, OPTIONS).trace(0);
    }

    /** Threads that make one call each, one after the other, and do not fail. */
    public static Trace clean(List<String> threads, String call) {
        return new Runner(
                        sim -> threads.forEach(name ->
                                sim.spawn(name, () -> sim.call(() -> call)).join()),
                        OPTIONS)
                .trace(0);
    }

    /** A failure of one thread on its own, with no upstream frames. */
    static Trace bare(Program program) {
        return firstFailure(OPTIONS, program);
    }

    private static void deliver(Sim sim, int packets, String text) {
        Cell delivered = sim.cell(0);
        for (int i = 0; i < packets; i++) {
            sim.post(() -> text, () -> delivered.add(1));
        }
        sim.await("the packets", () -> delivered.get() == packets);
    }

    private static Trace firstFailure(Options options, Program program) {
        Runner runner = new Runner(program, options);
        long seed = LongStream.range(0, 1000)
                .filter(one -> !runner.run(one).isClean())
                .findFirst()
                .orElseThrow();
        Trace trace = runner.trace(seed);
        return trace.outcome().steps() > 1000
                ? trace
                : runner.shrink(trace.schedule(), outcome -> !outcome.isClean(), 50)
                        .orElseThrow();
    }
}
