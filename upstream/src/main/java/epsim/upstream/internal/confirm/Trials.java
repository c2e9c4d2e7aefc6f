package epsim.upstream.internal.confirm;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.core.Finding;
import epsim.upstream.internal.confirm.Confirmation.Sighting;
import epsim.upstream.internal.library.Library;
import epsim.upstream.internal.library.RealFailure;
import epsim.upstream.internal.library.RealRun;
import epsim.upstream.internal.library.SteeredProgram;
import epsim.upstream.internal.library.Watch;
import epsim.upstream.internal.plan.Plan;
import epsim.upstream.internal.plan.SymbolTable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** The runs on the library, and what they have shown. Each failure is held against all of the model's findings. */
final class Trials {
    /** What a run costs, in quick runs, if Valgrind watches it or it spins. */
    private static final int SLOW_RUN = 10;

    private final SteeredProgram program;
    private final Library library;
    private final Consumer<RealRun> observer;
    private final Sameness sameness;
    private final List<ModelFailure> known = new ArrayList<>();
    private final Map<Finding.Signature, Sighting> confirmed = new HashMap<>();
    private final List<Sighting> unmatched = new ArrayList<>();
    private final Map<String, RealRun> runs = new LinkedHashMap<>();
    private boolean abortsAllowed;
    private int cost;

    Trials(SteeredProgram program, Library library, Consumer<RealRun> observer) {
        this.program = program;
        this.library = library;
        this.observer = observer;
        sameness = new Sameness(new SymbolTable(library.functions()));
    }

    /** Adds a failure of the model to those that the library's are held against. */
    void know(Witness witness) {
        known.add(witness.failure());
        judgeUnmatchedAgain();
    }

    private void judgeUnmatchedAgain() {
        List<Sighting> earlier = List.copyOf(unmatched);
        unmatched.clear();
        earlier.forEach(sighting -> judge(sighting, Optional.empty()));
    }

    /** The model's provider ends the process on purpose in some runs, so the library may do so too. */
    void allowAborts() {
        abortsAllowed = true;
        judgeUnmatchedAgain();
    }

    /** Runs an order in which the model does not fail. */
    @CanIgnoreReturnValue
    RealRun sample(Plan plan, Watch watch) {
        return run(plan.text(), watch, Optional.empty());
    }

    /** Runs an order that should lead to this finding. */
    @CanIgnoreReturnValue
    RealRun seek(Finding finding, Plan plan, Watch watch) {
        return run(plan.text(), watch, Optional.of(finding.signature()));
    }

    /** A use after free or a leak that the quick check saw is run again under the checker, whose report a maintainer knows. */
    void showToChecker(Finding.Signature signature) {
        boolean isLeak = signature.kind() == Finding.Kind.LEAK;
        sightingOf(signature)
                .map(Sighting::run)
                .filter(run ->
                        (isLeak || signature.kind() == Finding.Kind.USE_AFTER_FREE) && run.watch() == Watch.FENCED)
                .ifPresent(run -> run(run.plan(), isLeak ? Watch.LEAKS : Watch.MEMORY, Optional.of(signature)));
    }

    /** A run that was made already is not made again. */
    @CanIgnoreReturnValue
    private RealRun run(String plan, Watch watch, Optional<Finding.Signature> sought) {
        String key = watch.launcher(library) + " " + watch.arguments(library) + watch.variables(library) + plan;
        RealRun run = runs.get(key);
        if (run == null) {
            run = program.run(plan, watch);
            runs.put(key, run);
            observer.accept(run);
            boolean spun = run.failures().stream().anyMatch(failure -> failure.kind() == Finding.Kind.SPIN);
            cost += spun || watch.usesValgrind(library) ? SLOW_RUN : 1;
        }
        for (RealFailure failure : run.failures()) {
            judge(new Sighting(failure, run), sought);
        }
        return run;
    }

    /** Inlining can make two findings look alike. The failure then counts only for the one whose order was followed. */
    private void judge(Sighting sighting, Optional<Finding.Signature> sought) {
        List<Finding.Signature> same = sameness.among(known, sighting.failure()).stream()
                .map(model -> model.finding().signature())
                .distinct()
                .toList();
        boolean checked = sighting.run().watch().usesValgrind(library);
        (same.size() == 1 ? Optional.of(same.get(0)) : sought.filter(same::contains))
                .ifPresent(signature ->
                        confirmed.merge(signature, sighting, (earlier, later) -> checked ? later : earlier));
        if (same.isEmpty() && isDifference(sighting)) {
            unmatched.add(sighting);
        }
    }

    private boolean isDifference(Sighting sighting) {
        RealFailure real = sighting.failure();
        // Without a checker, a failure may be any late effect of an error that the model has too.
        if (!sighting.run().watch().seesFirstError(library) || (abortsAllowed && real.isAbort())) {
            return false;
        }
        // A leaked object takes its parts with it, and the model has only some of those.
        if (real.kind() == Finding.Kind.LEAK
                && (real.isMerelyUnfreed()
                        || known.stream().anyMatch(model -> model.finding().kind() == Finding.Kind.LEAK))) {
            return false;
        }
        return unmatched.stream().map(Sighting::failure).noneMatch(other -> isRepeatOf(other, real));
    }

    private static boolean isRepeatOf(RealFailure one, RealFailure other) {
        return one.kind() == other.kind()
                && one.stack().equals(other.stack())
                && (!one.stack().isEmpty()
                        || one.calls().lastButPolls().equals(other.calls().lastButPolls()));
    }

    Optional<Sighting> sightingOf(Finding.Signature signature) {
        return Optional.ofNullable(confirmed.get(signature));
    }

    /** The distinct failures that are none of the model's. */
    List<Sighting> unmatched() {
        return List.copyOf(unmatched);
    }

    Collection<RealRun> runs() {
        return List.copyOf(runs.values());
    }

    /** Of all runs so far, in quick runs. */
    int cost() {
        return cost;
    }
}
