package epsim.cli;

import epsim.core.Cell;
import epsim.core.Field;
import epsim.core.Heap;
import epsim.core.Lists;
import epsim.core.Loop;
import epsim.core.Mutex;
import epsim.core.Sim;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.Arguments;
import epsim.models.Build;
import epsim.models.Model;
import epsim.models.OwnStep;
import epsim.models.Parameter;
import epsim.models.Provider;
import epsim.models.StepContext;
import java.net.URL;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A provider small enough that each test knows every answer, and that can also misbehave as a user's model might. */
public final class ToyProvider implements Provider {
    /** While this is set, the step {@code busy} never reaches the scheduler. */
    static volatile boolean busy;

    /** With this set too, the model does not even start. */
    static volatile boolean busyFromTheStart;

    @Override
    public String name() {
        return "toy";
    }

    @Override
    public String description() {
        return "One connection";
    }

    @Override
    public Optional<URL> catalogue() {
        return Optional.of(ToyProvider.class.getResource("toy.yaml"));
    }

    @Override
    public List<Parameter> settings() {
        return List.of(
                Parameter.withDefault("laps", new Parameter.Count(1, 10_000_000), "10", "Laps of toy-count"),
                Parameter.withDefault("forgets-a-free", new Parameter.Flag(), "false", "Plants a leak in toy-buffers"));
    }

    @Override
    public List<OwnStep> steps() {
        return Stream.of(
                        "open",
                        "poll",
                        "close",
                        "buffers",
                        "reset",
                        "free-twice",
                        "unlink-twice",
                        "count",
                        "quit",
                        "throw",
                        "busy",
                        "hide",
                        "damage",
                        "rare-known",
                        "rare-new")
                .map(name -> new OwnStep("toy-" + name, name, List.of()))
                .toList();
    }

    @Override
    public List<String> faultPoints() {
        return List.of("link-down");
    }

    @Override
    public Model start(Sim sim, Build build, Arguments settings) {
        if (busyFromTheStart) {
            Toy.loopOutsideTheScheduler();
        }
        return new Toy(sim, build, settings.number("laps"), settings.flag("forgets-a-free"));
    }

    @Upstream(file = "src/toy.c")
    private static final class Toy implements Model {
        private static final Struct CONNECTION = Struct.named("connection");
        private static final Field STATUS = CONNECTION.field("status");
        private static final Field ENTRY = Struct.named("item").listNode("entry");
        private static final Field COUNT = CONNECTION.field("count");

        private final Sim sim;
        private final Heap heap;
        private final Build build;
        private final long laps;
        private final boolean forgetsAFree;
        private final Mutex lock;
        private final Cell connection;

        Toy(Sim sim, Build build, long laps, boolean forgetsAFree) {
            this.forgetsAFree = forgetsAFree;
            this.sim = sim;
            this.build = build;
            this.laps = laps;
            heap = sim.heap();
            lock = sim.mutex("poll_lock");
            connection = sim.cell(0);
        }

        @Override
        public int perform(String step, StepContext context) {
            switch (step) {
                case "toy-open" -> open();
                case "toy-poll" -> poll();
                case "toy-close" -> close();
                case "toy-buffers" -> buffers();
                case "toy-reset" -> reset();
                case "toy-free-twice" -> freeTwice();
                case "toy-unlink-twice" -> unlinkTwice();
                case "toy-damage" -> {
                    if (!build.has("free-rx")) {
                        unlinkTwice();
                    }
                }
                case "toy-hide" -> hide();
                case "toy-rare-known" -> rare(!build.has("free-rx"));
                case "toy-rare-new" -> rare(true);
                case "toy-count" -> count();
                case "toy-quit" -> throw sim.exit("the toy quit");
                case "toy-throw" -> throw new IllegalStateException("a slip in the model");
                default -> loopOutsideTheScheduler();
            }
            return 0;
        }

        @Upstream("toy_open")
        private void open() {
            connection.set(heap.calloc(CONNECTION.size(), "connection"));
        }

        @Upstream("toy_poll")
        private void poll() {
            lock.lock();
            long current = connection.get();
            if (current != 0) {
                sim.preempt();
                readStatus(current);
                sim.preempt();
                readCount(current);
            }
            lock.unlock();
        }

        @Upstream("toy_read_status")
        private void readStatus(long current) {
            heap.add(current, STATUS, 1);
        }

        @Upstream("toy_read_count")
        private void readCount(long current) {
            heap.add(current, COUNT, 1);
        }

        @Upstream("toy_close")
        private void close() {
            if (build.has("lock-close")) {
                lock.lock();
            }
            long current = connection.get();
            if (build.has("flag-first")) {
                connection.set(0);
            }
            heap.free(current);
            sim.preempt();
            connection.set(0);
            if (build.has("lock-close")) {
                lock.unlock();
            }
        }

        @Upstream("toy_buffers")
        private void buffers() {
            for (String fix : List.of("free-tx", "free-rx")) {
                long buffer = heap.malloc(64, "buffer");
                if (build.has(fix) && !(forgetsAFree && fix.equals("free-tx"))) {
                    heap.free(buffer);
                }
            }
        }

        @Upstream("toy_reset")
        private void reset() {
            long request = heap.malloc(32, "request");
            if (build.has("eager-free")) {
                heap.free(request);
            }
            heap.free(request);
        }

        @Upstream("toy_free_twice")
        private void freeTwice() {
            long block = heap.malloc(32, "block");
            heap.free(block);
            heap.free(block);
        }

        /** It breaks an invariant, and no harm comes of that. */
        private void unlinkTwice() {
            long head = heap.global(Lists.NODE_SIZE, "head");
            long item = heap.global(Lists.NODE_SIZE, "item");
            heap.lists().initHead(head, ENTRY);
            heap.lists().insertTail(item, ENTRY, head);
            heap.lists().remove(item, ENTRY);
            heap.lists().remove(item, ENTRY);
        }

        @Upstream("toy_hide")
        private void hide() {
            long block = heap.malloc(32, "block");
            heap.free(block);
            if (!build.has("free-rx")) {
                heap.free(block);
            }
        }

        /** An unrelated fix draws one more number, and so changes which seeds fail. */
        @Upstream("toy_rare")
        private void rare(boolean broken) {
            if (build.has("lock-close")) {
                var unused = sim.choose("unrelated", 2);
            }
            if (sim.choose("unlucky", 500) == 1 && broken) {
                freeTwice();
            }
        }

        @Upstream("toy_count")
        private void count() {
            Loop loop = sim.loop();
            for (long lap = 0; lap < laps; lap++) {
                loop.lap(lap);
            }
        }

        private static void loopOutsideTheScheduler() {
            while (busy) {
                Thread.onSpinWait();
            }
        }
    }
}
