package epsim.scenarios.internal.language;

import java.util.Arrays;

/** The data transfer calls, and the step that makes each. */
public enum Verb {
    SEND(StepKind.SEND),
    SEND_VECTOR(StepKind.SEND),
    RECEIVE(StepKind.RECEIVE),
    MULTI_RECEIVE(StepKind.MULTI_RECEIVE),
    READ(StepKind.READ),
    WRITE(StepKind.WRITE),
    /** A peek, and the claim that may follow it with the same context. */
    PEEK(StepKind.PEEK);

    private final StepKind kind;

    Verb(StepKind kind) {
        this.kind = kind;
    }

    /** The call of a step that posts operations. */
    public static Verb of(Step transfer) {
        if (transfer.kind() == StepKind.CLAIM) {
            return PEEK;
        }
        return transfer.has(Keys.VECTORED)
                ? SEND_VECTOR
                : Arrays.stream(values())
                        .filter(verb -> verb.kind == transfer.kind())
                        .findFirst()
                        .orElseThrow();
    }

    /** A step that makes this call, with no keys yet. */
    public Step step() {
        return Step.of(kind).with(Keys.VECTORED, this == SEND_VECTOR);
    }

    public Key<Name> peerKey() {
        return fillsBuffer() ? Keys.FROM : Keys.TO;
    }

    public boolean receives() {
        return this == RECEIVE || this == MULTI_RECEIVE || this == PEEK;
    }

    public boolean fillsBuffer() {
        return receives() || this == READ;
    }
}
