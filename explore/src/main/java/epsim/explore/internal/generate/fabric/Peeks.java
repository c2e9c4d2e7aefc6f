package epsim.explore.internal.generate.fabric;

import epsim.explore.internal.generate.fabric.UsageProfile.Behaviour;
import epsim.scenarios.internal.language.Keys;
import epsim.scenarios.internal.language.Name;
import epsim.scenarios.internal.language.Step;
import epsim.scenarios.internal.language.StepKind;
import java.util.List;
import java.util.Optional;

/** An endpoint's looks at the tagged messages that wait for it. */
record Peeks(Surroundings at) {
    /** No other step uses it. */
    private static final long UNSENT_TAG = 9;

    void offerTo(Moves moves) {
        moves.offer(
                3,
                at.has(Behaviour.PEEKS) && !at.bound().isConnected(),
                at.hasFreePeers() ? this::peekAtMessage : this::peekAtNothing);
    }

    /** The message may have arrived by then, or not. One that is claimed may also stay so until the close. */
    private void peekAtMessage() {
        long tag = at.choices().between(1, 2);
        long size = at.someSize();
        at.peerSends(size, 1, Optional.of(tag));
        at.use().add(new Polls(at.choices(), at.usage()).of(at.bound()));
        Step peek = peek(tag);
        if (peek.get(Keys.THEN) == Keys.Found.CLAIM
                && at.usage().controlCallsSucceed()
                && at.choices().chance(80)) {
            Step claim = Step.of(StepKind.CLAIM, Keys.CLAIMED, Name.of(peek.name()));
            at.use().add(at.choices().chance(30) ? claim.with(Keys.DISCARD, true) : claim.with(Keys.SIZE, size));
        }
    }

    private void peekAtNothing() {
        at.use().add(Step.of(StepKind.WAIT, Keys.FOR, Name.of(peek(UNSENT_TAG).name())));
    }

    private Step peek(long tag) {
        Step peek = Step.making(StepKind.PEEK, at.names().next("op"))
                .with(Keys.ENDPOINT, at.endpoint())
                .with(Keys.SOUGHT_TAG, tag)
                .with(
                        Keys.THEN,
                        at.choices()
                                .pick(List.of(
                                        Keys.Found.LEAVE, Keys.Found.CLAIM, Keys.Found.CLAIM, Keys.Found.DISCARD)));
        at.use().add(peek);
        return peek;
    }
}
