package epsim.upstream.internal.confirm;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.core.Finding;
import epsim.core.Options;
import epsim.upstream.internal.confirm.Confirmation.Sighting;
import epsim.upstream.internal.confirm.Witnesses.Witness;
import epsim.upstream.internal.library.Library;
import epsim.upstream.internal.library.RealFailure;
import epsim.upstream.internal.library.RealRun;
import epsim.upstream.internal.library.SteeredProgram;
import epsim.upstream.internal.library.Watch;
import epsim.upstream.internal.plan.Plan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;

/** The runs on the library, and what they have shown. Each failure is held against all of the model's findings. */
final class Trials {
    private final SteeredProgram program;
    private final Library library;
    private final Sameness sameness;
    private final List<Witness> known;
    private final Map<Finding.Signature, Sighting> confirmed = new HashMap<>();
    private final List<Sighting> unmatched = new ArrayList<>();
    private final Set<String> tried = new HashSet<>();
    private int runs;
    private int cutShort;
    private int strayed;

    Trials(SteeredProgram program, Library library, List<Witness> known) {
        this.program = program;
        this.library = library;
        this.known = known;
        sameness = new Sameness(library.functions());
    }

    /** Runs the model's order, with its stops at the likeliest of the library's switch points. */
    void follow(Witness witness) {
        Plan plan = fitted(witness.plan());
        watchesFor(witness).forEach(watch -> runUnlessConfirmed(witness, plan, watch));
    }

    /** Moves one stop at a time. A checker is slow, so it gets only the orders that fail without one. */
    void searchNear(Witness witness, BooleanSupplier hasTime) {
        if (witness.plan().stops() == 0 || isConfirmed(witness) || !hasTime.getAsBoolean()) {
            return;
        }
        String log = run(witness.plan(), Watch.POISONED).log();
        boolean needsChecker = watchesFor(witness).get(0) != Watch.PLAIN;
        Set<List<String>> crashes = new HashSet<>();
        for (Plan plan : witness.plan().fittedTo(log).nearby(log)) {
            if (isConfirmed(witness) || !hasTime.getAsBoolean()) {
                return;
            }
            RealRun quick = run(plan, needsChecker ? Watch.POISONED : Watch.PLAIN);
            if (needsChecker && quick.failures().stream().anyMatch(failure -> crashes.add(failure.stack()))) {
                watchesFor(witness).forEach(watch -> runUnlessConfirmed(witness, plan, watch));
            }
        }
    }

    /** Runs an order in which the model does not fail. */
    void sample(Plan plan) {
        if (tried.add(plan.text())) {
            run(fitted(plan), Watch.MEMORY);
        }
    }

    private Plan fitted(Plan plan) {
        return plan.stops() == 0
                ? plan
                : plan.fittedTo(run(plan, Watch.POISONED).log());
    }

    /** What follows a memory error that went unnoticed is only seen without a checker. */
    private static List<Watch> watchesFor(Witness witness) {
        boolean unchecked = witness.schedule().memory() == Options.Memory.GLIBC;
        return switch (witness.finding().kind()) {
            case LEAK -> List.of(Watch.LEAKS);
            case SPIN, HANG, DEADLOCK -> List.of(Watch.PLAIN);
            default -> unchecked ? List.of(Watch.PLAIN, Watch.MEMORY) : List.of(Watch.MEMORY);
        };
    }

    private void runUnlessConfirmed(Witness witness, Plan plan, Watch watch) {
        if (!isConfirmed(witness) && tried.add(watch + plan.text())) {
            run(plan, watch);
        }
    }

    @CanIgnoreReturnValue
    private RealRun run(Plan plan, Watch watch) {
        RealRun run = program.run(plan.text(), watch);
        runs++;
        if (watch != Watch.POISONED || library.hasAsan()) {
            cutShort += !run.passed() && run.failures().isEmpty() && watch != Watch.LEAKS ? 1 : 0;
            strayed += run.followedPlan() ? 0 : 1;
            run.failures().forEach(failure -> judge(new Sighting(failure, run)));
        }
        return run;
    }

    private void judge(Sighting sighting) {
        RealFailure real = sighting.failure();
        List<Witness> same = known.stream()
                .filter(witness -> sameness.holds(witness.finding(), witness.plan(), real))
                .toList();
        same.forEach(witness -> confirmed.putIfAbsent(witness.finding().signature(), sighting));
        // Without a checker, a failure may be any late effect of an error that the model has too.
        if (same.isEmpty()
                && real.kind() != Finding.Kind.LEAK
                && sighting.run().watch().seesFirstError(library)
                && unmatched.stream()
                        .map(Sighting::failure)
                        .noneMatch(other ->
                                other.kind() == real.kind() && other.stack().equals(real.stack()))) {
            unmatched.add(sighting);
        }
    }

    boolean isConfirmed(Witness witness) {
        return confirmed.containsKey(witness.finding().signature());
    }

    Optional<Sighting> sightingOf(Finding.Signature signature) {
        return Optional.ofNullable(confirmed.get(signature));
    }

    /** The distinct failures that are none of the model's. */
    List<Sighting> unmatched() {
        return List.copyOf(unmatched);
    }

    int runs() {
        return runs;
    }

    /** The runs that neither passed nor failed in a way that could be read. */
    int cutShort() {
        return cutShort;
    }

    /** The runs in which the library could not make some move of the plan. */
    int strayed() {
        return strayed;
    }
}
