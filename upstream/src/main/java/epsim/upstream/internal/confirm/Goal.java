package epsim.upstream.internal.confirm;

import epsim.core.Finding;
import epsim.reports.internal.result.CountedFinding;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/**
 * A search for any one of several findings: those of a cause, or those that an entry of {@code expect} describes. The
 * library may be unable to follow a given run of the model, so each round takes up another.
 */
final class Goal {
    private static final int RUNS_OF_AN_ATTEMPT_PER_ROUND = 6;
    private static final int MOST_WITNESSES = 40;

    private final List<CountedFinding> examples;
    private final List<Finding.Signature> findings;
    private final ModelRuns model;
    private final Trials trials;
    private final List<Attempt> attempts = new ArrayList<>();
    private int witnessesAskedFor;
    private int cost;

    /** The likeliest finding comes first. */
    Goal(List<CountedFinding> examples, ModelRuns model, Trials trials) {
        this.examples = examples;
        findings = examples.stream().map(CountedFinding::signature).toList();
        this.model = model;
        this.trials = trials;
    }

    List<Finding.Signature> findings() {
        return findings;
    }

    void startWith(Witness witness) {
        attempts.add(new Attempt(witness, trials));
    }

    boolean isReached() {
        return findings.stream()
                .anyMatch(signature -> trials.sightingOf(signature).isPresent());
    }

    /** Whether a round could still reach it within that cost, which is in quick runs. */
    boolean isOpen(int budget) {
        return !findings.isEmpty()
                && !isReached()
                && cost < budget
                && (witnessesAskedFor < MOST_WITNESSES || !attempts.isEmpty());
    }

    void playRound(int budget, BooleanSupplier hasTime) {
        if (attempts.isEmpty() || cost > 0) {
            nextWitness().ifPresent(witness -> attempts.add(0, new Attempt(witness, trials)));
        }
        for (Attempt attempt : attempts) {
            for (int run = 0; run < RUNS_OF_AN_ATTEMPT_PER_ROUND && !attempt.isOver(); run++) {
                if (isOpen(budget) && hasTime.getAsBoolean()) {
                    int before = trials.cost();
                    attempt.goOn();
                    cost += trials.cost() - before;
                }
            }
        }
        attempts.removeIf(Attempt::isOver);
        findings.stream()
                .filter(signature -> trials.sightingOf(signature).isPresent())
                .findFirst()
                .ifPresent(trials::showToChecker);
    }

    private Optional<Witness> nextWitness() {
        int next = witnessesAskedFor++;
        return next < MOST_WITNESSES
                ? model.witness(examples.get(next % findings.size()), next / findings.size())
                : Optional.empty();
    }
}
