package epsim.explore.internal.generate.fabric;

import epsim.explore.internal.generate.fabric.UsageProfile.Behaviour;
import epsim.scenarios.internal.language.Key;
import epsim.scenarios.internal.language.Keys;
import epsim.scenarios.internal.language.Name;
import epsim.scenarios.internal.language.Step;
import epsim.scenarios.internal.language.StepKind;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What an endpoint's counter counts, and so which value it is sure to reach. */
final class Counting {
    private final Surroundings at;
    private final Set<Key<Name>> jobs = new HashSet<>();

    /** How many counted operations are sure to complete, or have. */
    private long sure;

    Counting(Surroundings at) {
        this.at = at;
    }

    /** The binding under which a counter counts this step's operations, one each. */
    static Optional<Key<Name>> jobFor(Step step) {
        return switch (step.kind()) {
            case SEND -> Optional.of(Keys.SEND_COUNTER);
            case RECEIVE -> Optional.of(Keys.RECEIVE_COUNTER);
            case READ, WRITE -> Optional.of(Keys.RMA_COUNTER);
            default -> Optional.empty();
        };
    }

    /** The step that opens the endpoint, with its counter bound. Sends are always counted. */
    Step bindIn(Step endpoint) {
        if (at.bound().counter().isEmpty()) {
            return endpoint;
        }
        jobs.add(Keys.SEND_COUNTER);
        Step bound = endpoint.withOptional(Keys.SEND_COUNTER, at.bound().counter());
        for (Key<Name> job : List.of(Keys.RECEIVE_COUNTER, Keys.RMA_COUNTER, Keys.TARGET_COUNTER)) {
            if ((!job.equals(Keys.TARGET_COUNTER) || at.has(Behaviour.IS_TARGET))
                    && at.choices().chance(50)) {
                jobs.add(job);
                bound = bound.withOptional(job, at.bound().counter());
            }
        }
        return bound;
    }

    /** Notes operations that are sure to complete. A predictable application counts only on sends that it has seen complete. */
    void expect(Step post) {
        boolean isAwaitedSend = post.kind() == StepKind.SEND && post.has(Keys.OPERATION_NAME);
        if (jobFor(post).filter(jobs::contains).isPresent()
                && (isAwaitedSend || !at.usage().predictable())) {
            sure += post.get(Keys.COUNT);
        }
    }

    /** A counter may never move if an operation is cancelled, or if nobody empties a small CQ. */
    void await() {
        boolean isSure = at.usage().mayWait() && !at.has(Behaviour.CANCELS) && !at.has(Behaviour.HAS_SMALL_QUEUES);
        Step wait = Step.of(
                        StepKind.WAIT_COUNTER,
                        Keys.COUNTER,
                        at.bound().counter().orElseThrow())
                .with(Keys.BLOCKS_ON_COUNTER, at.sometimes(Behaviour.BLOCKS));
        at.use()
                .add(
                        isSure || at.usage().predictable()
                                ? wait.with(Keys.VALUE, sure)
                                : wait.with(Keys.VALUE, (long) at.choices().between(1, 3))
                                        .with(Keys.GIVE_UP_AFTER, Polls.TIMEOUT));
    }
}
