package epsim.jqwik;

import epsim.core.Options;
import epsim.core.Outcome;
import epsim.core.Program;
import epsim.core.internal.Runner;
import epsim.explore.internal.identity.Place;
import epsim.scenarios.internal.language.write.ScenarioWriter;
import java.util.Optional;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Shrinkable;
import org.jspecify.annotations.Nullable;

/**
 * A program or an application under one schedule. It belongs to the thread of the property that drew it.
 *
 * <p>A bare seed cannot shrink, since a smaller one is no simpler. An execution shrinks to the schedule with the fewest
 * faults, forced switches and steps that fails with the same kind in the same function.
 */
public final class Execution {
    final ShrinkableRun run;

    /** What this was shrunk from, if it was. */
    private final Optional<Execution> original;

    private boolean failsWhenShrunk;

    private Execution(ShrinkableRun run, Optional<Execution> original) {
        this.run = run;
        this.original = original;
    }

    /** The schedules of a program of your own. For generated applications, see {@link Applications#executions}. */
    public static Arbitrary<Execution> of(Program program, Options options) {
        return Arbitraries.fromGeneratorWithSize(size -> {
            Runner runner = SystemProperties.runner(program, options);
            return random -> shrinkable(new ProgramRun(runner, random.nextInt(Integer.MAX_VALUE)));
        });
    }

    /** How it went. */
    public Outcome outcome() {
        return run.outcome();
    }

    /** The application, as the text of a scenario file; empty for a program of your own. */
    public Optional<String> scenario() {
        return run.scenario().map(ScenarioWriter::write);
    }

    /** What happened, a column per thread and time running down. */
    public String story() {
        return AssertionMessages.story(run.trace());
    }

    /** One line: the findings, and the length of the run. */
    @Override
    public String toString() {
        String findings = outcome().findings().stream()
                .map(finding -> Place.of(finding).toString())
                .collect(Collectors.joining(", "));
        return (findings.isEmpty() ? "no finding" : findings) + " after "
                + outcome().steps() + " steps";
    }

    /** jqwik prints the error of the original sample beside that of the shrunk one, so only one of them tells it all. */
    AssertionError failure() {
        original.ifPresent(first -> first.failsWhenShrunk = true);
        return new Failure(run.report(), this);
    }

    static Shrinkable<Execution> shrinkable(ShrinkableRun run) {
        return new Shrinking<>(
                new Execution(run, Optional.empty()),
                it -> it.run.size(),
                it -> it.run.simpler().map(simpler -> new Execution(simpler, it.original.or(() -> Optional.of(it)))));
    }

    private static final class Failure extends AssertionError {
        private static final long serialVersionUID = 1L;

        private final transient @Nullable Execution execution;

        Failure(String report, Execution execution) {
            super(report);
            this.execution = execution;
        }

        @Override
        public @Nullable String getMessage() {
            return execution != null && execution.failsWhenShrunk
                    ? execution + "; the shrunk sample's error has the details"
                    : super.getMessage();
        }
    }
}
