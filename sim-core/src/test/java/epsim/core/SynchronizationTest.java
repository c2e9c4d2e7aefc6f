package epsim.core;

import static epsim.core.Sweeps.assertClean;
import static epsim.core.Sweeps.firstFinding;
import static epsim.core.Sweeps.functions;
import static epsim.core.Sweeps.outcomes;
import static org.assertj.core.api.Assertions.assertThat;

import epsim.core.Finding.Kind;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SynchronizationTest {
    private static final Options ANY = Options.defaults();
    private static final Options RACES = Sweeps.ASAN.withRaces(true);
    private static final Struct PAIR = Struct.named("pair");
    private static final Field LOW = PAIR.field("low", 4);
    private static final Field HIGH = PAIR.field("high", 4);

    @ParameterizedTest
    @EnumSource
    void everyStrategyFindsALostUpdate(Options.Strategy strategy) {
        Program program = sim -> {
            Atomic counter = sim.atomic("counter", 0);
            SimThread other = sim.spawn("other", () -> counter.set(counter.get() + 1));
            counter.set(counter.get() + 1);
            other.join();
            sim.check(counter.get() == 2, "counter == 2");
        };
        assertThat(firstFinding(program, ANY.withStrategy(strategy)).kind()).isEqualTo(Kind.ASSERTION);
        assertClean(program, ANY.withStrategy(strategy).withSwitching(Options.Switching.CALLS));
    }

    @Test
    void aCompareAndSetThatFailsChangesNothingSoARetryLosesNoUpdate() {
        assertClean(
                sim -> {
                    Atomic counter = sim.atomic("counter", 0);
                    Runnable increment = () -> {
                        long seen;
                        do {
                            seen = counter.get();
                        } while (!counter.compareAndSet(seen, seen + 1));
                    };
                    SimThread other = sim.spawn("other", increment);
                    increment.run();
                    other.join();
                    sim.check(counter.get() == 2, "counter == 2");
                },
                ANY);
    }

    @Test
    void aCallerKeepsItsOwnMonitorsAcrossARun() {
        Simulator simulator = new Simulator(
                sim -> {
                    sim.spawn("abandoned", () -> sim.await("nothing", () -> false));
                    sim.await("nothing", () -> false);
                },
                ANY);
        List<Object> monitors = List.of(new Object(), new Object());
        synchronized (monitors.get(0)) {
            synchronized (monitors.get(1)) {
                assertThat(simulator.run(1).findings()).hasSize(1);
                assertThat(monitors).allMatch(Thread::holdsLock);
            }
        }
    }

    private static Program handOver(boolean checksFirst) {
        return sim -> {
            Mutex lock = sim.mutex("lock");
            Condition changed = sim.condition("changed");
            Cell ready = sim.cell(0);
            sim.spawn("producer", () -> {
                lock.lock();
                ready.set(1);
                changed.signal();
                lock.unlock();
            });
            lock.lock();
            if (!checksFirst || ready.get() == 0) {
                changed.await(lock);
            }
            lock.unlock();
        };
    }

    @Test
    void aSignalBeforeTheWaitIsLost() {
        assertClean(handOver(true), ANY);
        assertThat(firstFinding(handOver(false), ANY).message()).startsWith("waits for changed");
    }

    @Test
    void aTimedWaitTimesOutOnTheVirtualClock() {
        assertClean(
                sim -> {
                    Mutex lock = sim.mutex("lock");
                    lock.lock();
                    boolean signalled = sim.condition("never").await(lock, Duration.ofHours(1));
                    sim.check(!signalled && sim.now().equals(Duration.ofHours(1)), "an hour passed");
                    lock.unlock();
                },
                ANY);
    }

    private static Program deviceAgainstTimer(Duration wait) {
        return sim -> {
            Cell done = sim.cell(0);
            sim.post(() -> "completion", () -> done.set(1));
            sim.sleep(wait);
            sim.check(done.get() == 1, "the device was faster");
        };
    }

    @Test
    void onlyShortTimersRaceWithTheDevice() {
        assertThat(firstFinding(deviceAgainstTimer(Duration.ofMillis(1)), ANY).kind())
                .isEqualTo(Kind.ASSERTION);
        assertClean(deviceAgainstTimer(Duration.ofSeconds(30)), ANY);
    }

    @Test
    void aLongSleepEndsAfterAFaultThatCameWhileAllWasAtRest() {
        assertClean(
                sim -> {
                    sim.postFault("peer dies", () -> {});
                    sim.sleep(Duration.ofSeconds(1));
                },
                ANY);
    }

    @Test
    void aFaultStrikesEarlyLateOrNever() {
        Program program = sim -> {
            Atomic step = sim.atomic("step", 0);
            Cell struckAt = sim.cell(-1);
            sim.postFault("peer dies", () -> struckAt.set(step.get()));
            for (int i = 0; i < 90; i++) {
                step.addAndGet(1);
            }
            throw sim.exit(struckAt.get() < 0 ? "never" : "third " + struckAt.get() / 30);
        };
        assertThat(outcomes(program, ANY, 200))
                .extracting(outcome -> outcome.exitReason().orElseThrow())
                .containsOnly("never", "third 0", "third 1", "third 2");
    }

    @Test
    void usingADestroyedLockIsAUseAfterFree() {
        Finding finding = firstFinding(
                sim -> {
                    Mutex lock = sim.mutex("ep.lock");
                    lock.destroy();
                    lock.lock();
                },
                ANY);
        assertThat(finding.kind()).isEqualTo(Kind.USE_AFTER_FREE);
        assertThat(finding.freedAt()).isPresent();
    }

    @Upstream("writer")
    private static void write(Sim sim, long pair, Field field) {
        sim.heap().write(pair, field, 1);
    }

    @Upstream("closer")
    private static void free(Sim sim, long pair) {
        sim.heap().free(pair);
    }

    @Test
    void aFreeRacesWithAnUnorderedUseAndBothAreNamed() {
        Program program = sim -> {
            long pair = sim.heap().calloc(8, "pair");
            sim.spawn("user", () -> write(sim, pair, LOW));
            sim.sleep(Duration.ofSeconds(1));
            free(sim, pair);
        };
        assertClean(program, Sweeps.ASAN);
        Finding race = firstFinding(program, RACES);
        assertThat(race.kind()).isEqualTo(Kind.DATA_RACE);
        assertThat(functions(race.stack())).containsExactly("closer");
        assertThat(functions(race.related().get(0).stack())).containsExactly("writer");
    }

    @Test
    void clearingANewBlockDoesNotRaceWithTheOneThatLayThereBefore() {
        Set<Boolean> usedAgain = new HashSet<>();
        Program program = sim -> {
            long old = sim.heap().calloc(64 << 20, "old");
            sim.spawn("earlier", () -> {
                write(sim, old + 32, LOW);
                free(sim, old);
            });
            sim.sleep(Duration.ofSeconds(1));
            long fresh = sim.heap().calloc(64 << 20, "fresh");
            usedAgain.add(fresh == old);
            sim.heap().fill(fresh, 64, 0);
            free(sim, fresh);
        };
        assertClean(program, RACES.withMemory(Options.Memory.GLIBC));
        assertThat(usedAgain).contains(true);
    }

    @Test
    void aRaceDoesNotMaskACrash() {
        Program program = sim -> {
            long pair = sim.heap().global(8, "pair");
            SimThread other = sim.spawn("other", () -> write(sim, pair, LOW));
            write(sim, pair, LOW);
            other.join();
            write(sim, 0, LOW);
        };
        assertThat(new Simulator(program, RACES).run(0).findings())
                .extracting(Finding::kind)
                .containsExactly(Kind.DATA_RACE, Kind.NULL_DEREFERENCE);
    }

    @Test
    void orderedAccessesAndNeighbouringFieldsDoNotRace() {
        assertClean(
                sim -> {
                    long pair = sim.heap().calloc(8, "pair");
                    Mutex lock = sim.mutex("lock");
                    Channel<String> queue = sim.channel();
                    Runnable locked = () -> {
                        lock.lock();
                        write(sim, pair, LOW);
                        lock.unlock();
                    };
                    SimThread other = sim.spawn("other", () -> {
                        write(sim, pair, HIGH);
                        sim.post(() -> "completion", () -> queue.add("done"));
                        locked.run();
                    });
                    locked.run();
                    sim.await("a completion", () -> queue.poll() != null);
                    write(sim, pair, HIGH);
                    other.join();
                    free(sim, pair);
                },
                RACES);
    }
}
