package epsim.core;

import static epsim.core.Sweeps.assertClean;
import static epsim.core.Sweeps.firstFinding;
import static epsim.core.Sweeps.outcomes;
import static org.assertj.core.api.Assertions.assertThat;

import epsim.core.Finding.Kind;
import epsim.core.internal.state.ScriptedThread;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LivenessTest {
    private static final Options ANY = Options.defaults();

    @Test
    void aHealthyLoopOfAMillionLapsIsNoSpin() {
        Program byCursor = sim -> {
            Loop loop = sim.loop();
            for (int i = 0; i < 1_000_000; i++) {
                loop.lap(i);
            }
        };
        Program byMemory = sim -> {
            Cell left = sim.cell(1_000_000);
            Loop loop = sim.loop();
            do {
                loop.lap();
            } while (left.add(-1) > 0);
        };
        assertThat(new Simulator(byCursor, ANY).run(0).isClean()).isTrue();
        assertThat(new Simulator(byMemory, ANY).run(0).isClean()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 7, 5000})
    void aCycleOfAnyLengthIsProven(int length) {
        Program program = sim -> {
            Cell position = sim.cell(0);
            Loop loop = sim.loop();
            while (position.get() >= 0) {
                loop.lap();
                position.set((position.get() + 1) % length);
            }
        };
        assertThat(firstFinding(program, ANY).kind()).isEqualTo(Kind.SPIN);
    }

    @Test
    void aLoopThatProgressesWhileItsLogIsPausedIsNoSpin() {
        assertClean(
                sim -> {
                    Cell left = sim.cell(5);
                    Loop loop = sim.loop();
                    do {
                        loop.lap();
                        ((ScriptedThread) sim.currentThread()).leftLoops();
                    } while (left.add(-1) > 0);
                },
                ANY);
    }

    @Test
    void aSpinNamesWhoIsBlockedBehindIt() {
        Finding finding = firstFinding(
                sim -> {
                    Mutex lock = sim.mutex("big_lock");
                    Cell never = sim.cell(0);
                    sim.spawn("poller", () -> pollUnder(sim, lock, never));
                    lock.lock();
                    Loop loop = sim.loop();
                    while (never.get() == 0) {
                        loop.lap();
                    }
                },
                ANY);
        assertThat(finding.kind()).isEqualTo(Kind.SPIN);
        assertThat(finding.thread()).isEqualTo("main");
        assertThat(finding.related()).singleElement().satisfies(site -> {
            assertThat(site.what()).isEqualTo("waits for big_lock, which main holds");
            assertThat(site.stack().get(0).function()).isEqualTo("LivenessTest.pollUnder");
        });
    }

    private static void pollUnder(Sim sim, Mutex lock, Cell done) {
        Loop loop = sim.pollingLoop();
        boolean seen = false;
        while (!seen) {
            loop.lap();
            lock.lock();
            seen = done.get() != 0;
            lock.unlock();
        }
    }

    private static Program twoPollers(boolean completionComes) {
        return sim -> {
            Mutex lock = sim.mutex("lock");
            Cell done = sim.cell(0);
            sim.post(() -> "completion", () -> done.set(completionComes ? 1 : 0));
            sim.spawn("one", () -> pollUnder(sim, lock, done));
            sim.spawn("other", () -> pollUnder(sim, lock, done));
        };
    }

    @Test
    void pollingIsAHangOnlyIfTheCompletionCannotCome() {
        assertClean(twoPollers(true), ANY);
        assertThat(outcomes(twoPollers(false), ANY, 50))
                .allSatisfy(outcome ->
                        assertThat(outcome.findings()).extracting(Finding::kind).containsExactly(Kind.HANG));
    }

    @Test
    void sleepingBetweenPollsDoesNotHideAHang() {
        Program program = sim -> {
            Cell never = sim.cell(0);
            Loop loop = sim.pollingLoop();
            while (never.get() == 0) {
                loop.lap();
                sim.sleep(Duration.ofMillis(1));
            }
        };
        assertThat(firstFinding(program, ANY).kind()).isEqualTo(Kind.HANG);
    }

    @Test
    void anIdlePollerNoticesThatItsMemoryIsFreed() {
        Field flag = Struct.named("queue").field("flag");
        Program program = sim -> {
            long queue = sim.heap().calloc(8, "queue");
            sim.after(Duration.ofSeconds(1), () -> "free", () -> sim.heap().free(queue));
            Loop loop = sim.pollingLoop();
            do {
                loop.lap();
            } while (sim.heap().read(queue, flag) == 0);
        };
        assertThat(firstFinding(program, Sweeps.ASAN).kind()).isEqualTo(Kind.USE_AFTER_FREE);
    }

    @Test
    void aLoopAroundTryLockGoesOnWhenTheLockIsReleased() {
        assertClean(
                sim -> {
                    Mutex lock = sim.spinlock("lock");
                    lock.lock();
                    sim.spawn("other", () -> {
                        Loop loop = sim.loop();
                        do {
                            loop.lap();
                        } while (!lock.tryLock());
                        lock.unlock();
                    });
                    sim.sleep(Duration.ofSeconds(1));
                    lock.unlock();
                },
                ANY);
    }

    private static Program twoLocks(boolean sameOrder) {
        return sim -> {
            Mutex a = sim.mutex("a");
            Mutex b = sim.mutex("b");
            sim.spawn("one", () -> nest(a, b));
            sim.spawn("other", () -> nest(sameOrder ? a : b, sameOrder ? b : a));
        };
    }

    private static void nest(Mutex outer, Mutex inner) {
        outer.lock();
        inner.lock();
        inner.unlock();
        outer.unlock();
    }

    @Test
    void onlyOppositeLockOrdersDeadlock() {
        assertClean(twoLocks(true), ANY);
        Finding finding = firstFinding(twoLocks(false), ANY);
        assertThat(finding.kind()).isEqualTo(Kind.DEADLOCK);
        assertThat(finding.message()).isEqualTo("waits for b, which other holds; other waits for a, which one holds");
    }

    @Test
    void anIdleDaemonIsNoFinding() {
        assertClean(sim -> sim.spawnDaemon("progress", () -> pollUnder(sim, sim.mutex("lock"), sim.cell(0))), ANY);
    }

    @Test
    void aDaemonThatIsJoinedAndNeverWakesIsBlamedAndNotThoseWhoWaitForItsCloser() {
        Program program = sim -> {
            Cell stop = sim.cell(0);
            SimThread progress = sim.spawnDaemon("progress", () -> sim.await("its stop event", () -> stop.get() != 0));
            SimThread closer = sim.spawn("closer", progress::join);
            sim.await("the closer", closer::hasEnded);
        };
        Finding finding = firstFinding(program, ANY);
        assertThat(finding.kind()).isEqualTo(Kind.HANG);
        assertThat(finding.thread()).isEqualTo("progress");
    }

    @Test
    void prioritiesDoNotStarveTheDeviceUntilTheStepLimit() {
        Program program = sim -> {
            Cell done = sim.cell(0);
            Atomic retries = sim.atomic("retries", 0);
            sim.post(() -> "the answer arrives", () -> done.set(1));
            while (done.get() == 0) {
                retries.addAndGet(1);
            }
        };
        assertClean(program, ANY.withStrategy(Options.Strategy.POS).withStepLimit(100));
    }

    @Test
    void aRunPastTheStepLimitIsInconclusive() {
        Program program = sim -> {
            Atomic counter = sim.atomic("counter", 0);
            while (counter.addAndGet(1) > 0) {
                sim.preempt();
            }
        };
        Outcome outcome = new Simulator(program, ANY.withStepLimit(1000)).run(0);
        assertThat(outcome.hitStepLimit()).isTrue();
        assertThat(outcome.findings()).isEmpty();
        assertThat(outcome.isClean()).isFalse();
    }
}
