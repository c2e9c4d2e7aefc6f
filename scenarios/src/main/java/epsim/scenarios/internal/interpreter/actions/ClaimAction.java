package epsim.scenarios.internal.interpreter.actions;

import epsim.models.fabric.Peek;
import epsim.scenarios.internal.interpreter.names.Reference;
import epsim.scenarios.internal.interpreter.names.Scope;
import epsim.scenarios.internal.interpreter.objects.Buffer;
import epsim.scenarios.internal.interpreter.objects.NamedOperations;
import epsim.scenarios.internal.interpreter.objects.Operation;
import epsim.scenarios.internal.interpreter.objects.Patience;
import epsim.scenarios.internal.interpreter.play.Action;
import epsim.scenarios.internal.interpreter.play.ScenarioThread;
import epsim.scenarios.internal.language.Keys;
import epsim.scenarios.internal.language.Step;
import epsim.scenarios.internal.language.Verb;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The {@code claim} step. It polls until its peek has completed, and is skipped if that found nothing. */
public final class ClaimAction implements Action.WithResult {
    private final Reference peeks;
    private final @Nullable Reference buffers;
    private final Peek flags;
    private final Posting posting;

    public ClaimAction(Scope scope, Step step) {
        peeks = scope.reference(step.get(Keys.CLAIMED));
        buffers = scope.reference(step.find(Keys.BUFFER));
        flags = TransferCall.peekOf(step);
        posting = new Posting(step, Set.of());
    }

    @Override
    public int perform(ScenarioThread thread) {
        NamedOperations peek = peeks.await(thread, NamedOperations.class);
        Buffer buffer = buffers == null ? null : buffers.await(thread, Buffer.class);
        if (peek == null || (buffers != null && buffer == null)) {
            return SKIPPED;
        }
        WaitAction.poll(thread, peek, new Patience(thread.sim(), Optional.empty()));
        if (peek.result() < 0) {
            return SKIPPED;
        }
        peek.endpoint().requireOpen(thread, posting.function);
        if (buffer != null) {
            buffer.requireAvailable(thread, posting.function, Verb.PEEK);
        }
        Operation claim = peek.claim(thread, flags, buffer);
        return posting.post(new Posting.Batch(thread, peek.endpoint(), null, buffer), claim, buffer, 0);
    }
}
