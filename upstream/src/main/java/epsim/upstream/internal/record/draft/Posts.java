package epsim.upstream.internal.record.draft;

import epsim.scenarios.internal.language.Keys;
import epsim.scenarios.internal.language.Step;
import epsim.scenarios.internal.language.StepKind;
import epsim.scenarios.internal.language.Steps;
import epsim.upstream.internal.record.history.Operation;
import epsim.upstream.internal.record.log.Entry;
import epsim.upstream.internal.record.log.Flag;
import java.util.Optional;
import java.util.OptionalLong;

/** The step that posts an operation, but for its names. */
final class Posts {
    private Posts() {}

    static Step step(Operation operation, long tag) {
        Entry post = operation.post;
        long size = Calls.bytes(post.size());
        Optional<Long> tagged = Optional.of(tag).filter(unused -> post.has(Flag.TAGGED));
        if (operation.peek != null) {
            return Step.of(StepKind.CLAIM, Keys.SIZE, size).with(Keys.DISCARD, post.has(Flag.DISCARD));
        }
        if (post.has(Flag.PEEK)) {
            return Step.of(StepKind.PEEK, Keys.SOUGHT_TAG, tag).with(Keys.THEN, found(operation));
        }
        if (post.has(Flag.MULTI_RECEIVE)) {
            Step step = Step.of(StepKind.MULTI_RECEIVE, Keys.SIZE, size);
            OptionalLong minFree = operation.endpoint.minFree();
            return minFree.isPresent() ? step.with(Keys.MIN_FREE, Calls.bytes(minFree.getAsLong())) : step;
        }
        return switch (post.kind()) {
            case RECEIVE -> Step.of(StepKind.RECEIVE, Keys.SIZE, size).withOptional(Keys.TAG, tagged);
            case READ -> Step.of(StepKind.READ, Keys.SIZE, size);
            case WRITE -> transmit(Step.of(StepKind.WRITE, Keys.SIZE, size), operation);
            default -> {
                Step send = transmit(Step.of(StepKind.SEND, Keys.SIZE, size).withOptional(Keys.TAG, tagged), operation);
                yield send.with(
                        Keys.VECTORED,
                        post.has(Flag.VECTORED) && Steps.flagsOf(send).isEmpty());
            }
        };
    }

    /** Here a message may come earlier than it did, and a peek that had found nothing must not take it away. */
    private static Keys.Found found(Operation peek) {
        if (!peek.tookMessage()) {
            return Keys.Found.LEAVE;
        }
        return peek.post.has(Flag.CLAIM) ? Keys.Found.CLAIM : Keys.Found.DISCARD;
    }

    private static Step transmit(Step step, Operation operation) {
        return step.with(Keys.INJECT, operation.injects())
                .with(Keys.DATA, operation.post.has(Flag.DATA))
                .with(Keys.DELIVERY_COMPLETE, operation.post.has(Flag.DELIVERY_COMPLETE) && !operation.injects());
    }
}
