package epsim.models.internal.os;

import java.util.OptionalLong;

/** What a signal does, as {@code sigaction} sets it. */
public sealed interface SignalAction {
    /** {@code SIG_DFL}: the process dies. */
    record Default() implements SignalAction {}

    /** Runs on top of the interrupted stack, with its own signal blocked. */
    @FunctionalInterface
    non-sealed interface Handler extends SignalAction {
        /** {@code faultAddress} is empty if the signal was sent by {@link Signals#raise} and not by a fault. */
        void handle(Signal signal, OptionalLong faultAddress);
    }
}
