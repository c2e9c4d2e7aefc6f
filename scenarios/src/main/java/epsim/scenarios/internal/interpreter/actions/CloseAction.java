package epsim.scenarios.internal.interpreter.actions;

import epsim.models.fabric.Errno;
import epsim.scenarios.internal.interpreter.names.Reference;
import epsim.scenarios.internal.interpreter.names.Scope;
import epsim.scenarios.internal.interpreter.objects.ApplicationObjects;
import epsim.scenarios.internal.interpreter.objects.Handle;
import epsim.scenarios.internal.interpreter.play.Action;
import epsim.scenarios.internal.language.Call;
import epsim.scenarios.internal.language.Result;
import java.util.Optional;

/** The {@code close} step. */
public final class CloseAction {
    private static final int BUSY = Errno.EBUSY.result();

    private CloseAction() {}

    /** {@code expected} is what the step says it may return, if it says. */
    public static Action step(Scope scope, Call.Close step, Optional<Result> expected) {
        Reference objects = scope.reference(step.object());
        boolean faulty = scope.traits().faulty;
        return thread -> {
            ApplicationObjects made = thread.run().objects();
            for (int copy = 0; copy < objects.count(); copy++) {
                Handle handle = objects.variable(thread, copy).await(thread, Handle.class);
                if (handle == null) {
                    continue;
                }
                int result = step.retry() ? made.closeWhenFree(thread, handle) : made.close(thread, handle);
                boolean excused = faulty && expected.isEmpty() && result != BUSY;
                if (!excused && !expected.orElse(Result.OK).allows(result)) {
                    throw made.unexpected(thread, handle, result, expected.orElse(Result.OK));
                }
            }
        };
    }
}
