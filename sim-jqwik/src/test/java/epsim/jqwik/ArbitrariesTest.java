package epsim.jqwik;

import static epsim.jqwik.SimAssertions.assertCatalogued;
import static epsim.jqwik.SimAssertions.assertClean;
import static epsim.jqwik.SimAssertions.assertProved;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import epsim.core.Loop;
import epsim.core.Options;
import epsim.core.Outcome;
import epsim.core.Program;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.PerProperty;

@Sweep
class ArbitrariesTest extends SavesInTarget {
    @Provide
    Arbitrary<Application> applications() {
        return Applications.of("efa").any();
    }

    /** A reader, and a thread that frees what it reads after some steps that do not matter. */
    @Provide
    Arbitrary<Execution> schedules() {
        Program program = sim -> {
            long block = sim.heap().malloc(8, "block");
            sim.spawn("reader", () -> {
                for (int call = 0; call < 5; call++) {
                    sim.call(() -> "idle()");
                }
                sim.heap().readRange(block, 8);
            });
            for (int call = 0; call < 5; call++) {
                sim.call(() -> "idle()");
            }
            sim.heap().free(block);
        };
        return Execution.of(program, Options.defaults().withMemory(Options.Memory.ASAN));
    }

    @Property(tries = 100)
    @PerProperty(OneEndpoint.class)
    void anApplicationShrinks(@ForAll("applications") Application application) {
        assertThat(application.scenario()).doesNotContain("- send: {endpoint");
    }

    @Property(tries = 100)
    @PerProperty(NoForcedSwitch.class)
    void aScheduleShrinksAndABareProgramHasNoKnownBugs(@ForAll("schedules") Execution execution) {
        assertCatalogued(execution);
    }

    @Example
    void aStepLimitIsNeverAPass() {
        Program tooLong = sim -> {
            Loop loop = sim.loop();
            for (int lap = 0; lap < 100; lap++) {
                loop.lap(lap);
            }
        };
        Options limited = Options.defaults().withStepLimit(10);
        assertThatThrownBy(() -> assertClean(tooLong, limited))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("step limit");
        assertThatThrownBy(() -> assertProved(tooLong, limited))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("step limit");
    }

    @Example
    void optionsApplyToTheExecutionsOfAnApplication() {
        Applications efa = Applications.of("efa");

        assertThat(outcomesOfOne(efa)).noneMatch(Outcome::hitStepLimit);
        assertThat(outcomesOfOne(efa.withOptions(Options.defaults().withStepLimit(1))))
                .allMatch(Outcome::hitStepLimit);
    }

    @Example
    void aFixIsPartOfTheApplicationsScenario() {
        Applications old = Applications.of("efa").withVersion("2.2.0");

        assertThat(first(old.any()).scenario()).doesNotContain("ope-error-state");
        assertThat(first(old.withFix("ope-error-state").any()).scenario())
                .containsPattern("with-fixes: .*ope-error-state");
    }

    private static List<Outcome> outcomesOfOne(Applications applications) {
        return first(applications.any()).executions().generator(1).stream(new Random(1))
                .limit(5)
                .map(drawn -> drawn.value().outcome())
                .toList();
    }

    private static <T> T first(Arbitrary<T> arbitrary) {
        return arbitrary.generator(1).next(new Random(1)).value();
    }

    static final class OneEndpoint extends Falsified<Application> {
        OneEndpoint() {
            super(Application.class);
        }

        @Override
        void check(Application shrunk, String message) {
            assertThat(shrunk.scenario()).containsOnlyOnce("- endpoint:").containsOnlyOnce("- send:");
        }
    }

    static final class NoForcedSwitch extends Falsified<Execution> {
        NoForcedSwitch() {
            super(Execution.class);
        }

        @Override
        void check(Execution shrunk, String message) {
            assertThat(message).startsWith("use-after-free").contains(shrunk.story(), "Replay: ");
            assertThat(shrunk.story()).doesNotContain("forced switch");
        }
    }
}
