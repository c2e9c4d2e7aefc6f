package epsim.jqwik;

import epsim.core.Outcome;
import epsim.core.internal.trace.Trace;
import epsim.scenarios.internal.language.Scenario;
import java.util.Optional;
import java.util.stream.Stream;

/** What an {@link Execution} stands for. */
interface ShrinkableRun {
    Outcome outcome();

    Trace trace();

    Optional<Scenario> scenario();

    /** Falls with each step of shrinking. */
    long size();

    /** The simplest first. */
    Stream<ShrinkableRun> simpler();

    /** Whether each of its findings is a known bug. */
    boolean isCatalogued();

    /** Shrinks the failure, saves it if it can be replayed from a file, and tells all about it. */
    String report();
}
