package epsim.scenarios.internal.language;

import java.util.Optional;

/**
 * A reference to an object, a peer, a thread or a signal.
 *
 * @param owner the thread that makes the object, if it is named: {@code sender[0].ep}
 */
public record Name(Optional<Owner> owner, String simple) {
    /** A name as the running thread sees it: its own object, or else one of the whole scenario. */
    public static Name of(String simple) {
        return new Name(Optional.empty(), simple);
    }

    /** The object of one copy of a thread, or of {@link Owner#EVERY_COPY}. */
    public static Name in(String thread, int copy, String simple) {
        return new Name(Optional.of(new Owner(thread, copy)), simple);
    }

    /** The spelling in scenario files. */
    @Override
    public String toString() {
        return owner.map(it -> it + "." + simple).orElse(simple);
    }

    /** One copy of a thread, or all of them. */
    public record Owner(String thread, int copy) {
        /** Spelt {@code sender[*]}. */
        public static final int EVERY_COPY = -1;

        /** Spelt {@code poller}, with no index, for a thread that has one copy. */
        public static final int ONLY_COPY = -2;

        @Override
        public String toString() {
            return copy == ONLY_COPY ? thread : thread + "[" + (copy == EVERY_COPY ? "*" : String.valueOf(copy)) + "]";
        }
    }
}
