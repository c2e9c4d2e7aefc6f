package epsim.jqwik;

import com.google.common.base.Suppliers;
import epsim.core.Outcome;
import epsim.core.internal.Runner;
import epsim.core.internal.trace.Trace;
import epsim.explore.internal.identity.Place;
import epsim.scenarios.internal.language.Scenario;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A user's own program under a seed. Only its schedule can shrink. */
final class ProgramRun implements ShrinkableRun {
    private static final int SHRINK_RUNS = 2_000;

    private final Runner runner;
    private final long seed;
    private final Supplier<Outcome> outcome;
    private final Supplier<Trace> shrunk;

    ProgramRun(Runner runner, long seed) {
        this.runner = runner;
        this.seed = seed;
        outcome = Suppliers.memoize(() -> runner.run(seed));
        shrunk = Suppliers.memoize(() -> runner.shrink(runner.schedule(seed), this::endsAlike, SHRINK_RUNS)
                .orElseThrow(() -> new IllegalStateException("seed " + seed + " did not do the same twice. A program"
                        + " must build all its state anew in each run: no static state, clock or identity hash.")));
    }

    @Override
    public Outcome outcome() {
        return outcome.get();
    }

    @Override
    public Trace trace() {
        return runner.trace(seed);
    }

    @Override
    public Optional<Scenario> scenario() {
        return Optional.empty();
    }

    @Override
    public long size() {
        return 1;
    }

    @Override
    public Stream<ShrinkableRun> simpler() {
        return outcome().hitStepLimit() ? Stream.empty() : Stream.of(new ShrunkRun(this, scenario(), shrunk.get(), 0));
    }

    /** A bare program has no catalogue. */
    @Override
    public boolean isCatalogued() {
        return outcome().findings().isEmpty();
    }

    @Override
    public String report() {
        return place().map(place -> AssertionMessages.failure(
                        place.findIn(shrunk.get().outcome()).orElseThrow(),
                        scenario(),
                        shrunk.get(),
                        List.of("Replay: new Simulator(program, options).explain(" + seed + "L)")))
                .orElseGet(() -> AssertionMessages.stepLimit(seed));
    }

    private Optional<Place> place() {
        return outcome().findings().stream().reduce((earlier, later) -> later).map(Place::of);
    }

    private boolean endsAlike(Outcome other) {
        return place().map(place -> place.isIn(other))
                .orElseGet(() ->
                        other.isClean() && other.exitReason().equals(outcome().exitReason()));
    }
}
