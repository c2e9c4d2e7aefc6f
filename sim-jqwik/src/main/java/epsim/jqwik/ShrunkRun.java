package epsim.jqwik;

import epsim.core.Outcome;
import epsim.core.internal.trace.Trace;
import epsim.scenarios.internal.language.Scenario;
import java.util.Optional;
import java.util.stream.Stream;

/** A result of shrinking. It stands for the same failure as {@code origin}. */
record ShrunkRun(ShrinkableRun origin, Optional<Scenario> scenario, Trace trace, long size) implements ShrinkableRun {
    @Override
    public Outcome outcome() {
        return trace.outcome();
    }

    @Override
    public Stream<ShrinkableRun> simpler() {
        return Stream.empty();
    }

    @Override
    public boolean isCatalogued() {
        return origin.isCatalogued();
    }

    @Override
    public String report() {
        return origin.report();
    }
}
