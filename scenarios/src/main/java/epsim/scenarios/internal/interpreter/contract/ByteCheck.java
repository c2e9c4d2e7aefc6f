package epsim.scenarios.internal.interpreter.contract;

import epsim.core.Sim;
import epsim.models.fabric.Completion;
import epsim.models.internal.libfabric.api.BufferContents;
import epsim.models.internal.libfabric.api.BufferContents.Piece;
import epsim.scenarios.internal.language.Verb;
import java.util.List;
import java.util.Optional;

/** Checks, when an operation completes, that the bytes received are the bytes sent. */
public record ByteCheck(Verb verb, long size, BufferContents contents) {
    /** Bytes that a provider has got wrong. {@code how} follows the operation's name. */
    public record Breach(Rule rule, String how) {
        public RuntimeException report(Sim sim, String operation) {
            return ApplicationFrames.brokenPromise(sim, rule, "wrong bytes in " + operation + ": " + how);
        }
    }

    public Optional<Breach> breachAt(Completion entry) {
        List<Piece> written = contents.pieces();
        // A model need not say what it copies, and an entry does not say where in a multi-receive buffer it lies.
        if (written.isEmpty() || verb == Verb.MULTI_RECEIVE || entry.error().isPresent()) {
            return Optional.empty();
        }
        Piece first = written.get(0);
        if (!verb.fillsBuffer()) {
            return Optional.of(
                    new Breach(Rule.D1, "its buffer was overwritten from byte " + first.start() + " during the send"));
        }
        long length = verb == Verb.READ ? size : Math.min(size, entry.length());
        long right = first.start() == 0 ? first.end() : 0;
        return right >= length
                ? Optional.empty()
                : Optional.of(new Breach(
                        Rule.D2, "of its " + length + " bytes, only the first " + right + " are from its message"));
    }
}
