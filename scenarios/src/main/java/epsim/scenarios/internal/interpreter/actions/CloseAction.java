package epsim.scenarios.internal.interpreter.actions;

import epsim.models.fabric.Errno;
import epsim.scenarios.internal.interpreter.names.Reference;
import epsim.scenarios.internal.interpreter.names.Scope;
import epsim.scenarios.internal.interpreter.objects.ApplicationObjects;
import epsim.scenarios.internal.interpreter.objects.Handle;
import epsim.scenarios.internal.interpreter.play.Action;
import epsim.scenarios.internal.language.Keys;
import epsim.scenarios.internal.language.Result;
import epsim.scenarios.internal.language.Step;
import java.util.Optional;

/** The {@code close} step. */
public final class CloseAction {
    private static final int BUSY = Errno.EBUSY.result();

    private CloseAction() {}

    public static Action step(Scope scope, Step step) {
        Optional<Result> expected = step.result();
        boolean retry = step.get(Keys.RETRY);
        Reference objects = scope.reference(step.get(Keys.OBJECT));
        boolean faulty = scope.traits().faulty;
        return thread -> {
            ApplicationObjects made = thread.run().objects();
            for (int copy = 0; copy < objects.count(); copy++) {
                Handle handle = objects.variable(thread, copy).await(thread, Handle.class);
                if (handle == null) {
                    continue;
                }
                int result = retry ? made.closeWhenFree(thread, handle) : made.close(thread, handle);
                boolean excused = faulty && expected.isEmpty() && result != BUSY;
                if (!excused && !expected.orElse(Result.OK).allows(result)) {
                    throw made.unexpected(thread, handle, result, expected.orElse(Result.OK));
                }
            }
        };
    }
}
