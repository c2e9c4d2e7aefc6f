package epsim.upstream.internal.confirm;

import com.google.common.collect.Lists;
import epsim.core.Finding;
import epsim.upstream.internal.library.RealRun;
import epsim.upstream.internal.library.Watch;
import epsim.upstream.internal.plan.Plan;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The plans that are still to be tried for one witness: its own order, and then those near it. */
final class Attempt {
    private final Witness witness;
    private final Trials trials;
    private final Deque<Plan> unfitted = new ArrayDeque<>();
    private final Deque<Candidate> fitted = new ArrayDeque<>();
    private final Deque<Candidate> nearby = new ArrayDeque<>();
    private final Set<String> queued = new HashSet<>();
    private long leastDeviation = Long.MAX_VALUE;

    /** {@code plan} differs from {@code origin} in one guess at most. */
    private record Candidate(Plan plan, Plan origin) {}

    Attempt(Witness witness, Trials trials) {
        this.witness = witness;
        this.trials = trials;
        trials.know(witness);
        unfitted.add(witness.plan());
        witness.plan().withEagerPeers().ifPresent(unfitted::add);
    }

    boolean isOver() {
        return unfitted.isEmpty() && fitted.isEmpty() && nearby.isEmpty();
    }

    /** Tries one plan. */
    void goOn() {
        if (fitted.isEmpty() && !unfitted.isEmpty()) {
            fit(unfitted.remove());
            return;
        }
        Candidate next = (fitted.isEmpty() ? nearby : fitted).remove();
        RealRun run = trials.seek(witness.finding(), next.plan(), witness.watch());
        // One guess that is better can bring the others within reach. A run that crashed early has had less time to
        // stray.
        if (run.deviation() < leastDeviation && (run.passed() || leastDeviation == Long.MAX_VALUE)) {
            boolean improves = leastDeviation != Long.MAX_VALUE;
            leastDeviation = run.deviation();
            if (improves) {
                Lists.reverse(newNear(next.plan(), run.log())).forEach(nearby::addFirst);
            }
        }
        nearby.addAll(newNear(next.origin(), run.log()));
    }

    /** A first run logs the library's own switch points and allocations. Valgrind would be wasted on that. */
    private void fit(Plan plan) {
        boolean needsNoChecker = witness.watch() == Watch.PLAIN || plan.guesses() == 0;
        String log = trials.seek(witness.finding(), plan, needsNoChecker ? witness.watch() : Watch.FENCED)
                .log();
        Plan best = plan.fittedTo(log);
        // The damage that the model survives may be of a sort that no check sees, and the check makes a crash certain.
        if (witness.watch() == Watch.PLAIN && witness.finding().kind() == Finding.Kind.DOUBLE_FREE) {
            trials.seek(witness.finding(), best, Watch.FENCED);
        }
        if (plan.guesses() > 0 && queued.add(best.text())) {
            fitted.add(new Candidate(best, best));
            nearby.addAll(newNear(best, log));
        }
    }

    /** Each run may come by places that the earlier ones did not. */
    private List<Candidate> newNear(Plan origin, String log) {
        return origin.nearby(log).stream()
                .filter(plan -> queued.add(plan.text()))
                .map(plan -> new Candidate(plan, origin))
                .toList();
    }
}
