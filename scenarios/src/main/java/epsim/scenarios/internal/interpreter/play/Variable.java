package epsim.scenarios.internal.interpreter.play;

import epsim.core.Awaited;
import epsim.core.Ref;
import epsim.scenarios.internal.interpreter.contract.ApplicationFrames;
import epsim.scenarios.internal.interpreter.objects.Handoff;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The variable behind one name in one run. */
public final class Variable {
    public static final Awaited UNMADE = Awaited.fromThread("an object that another thread has not made");

    private static final Object ABSENT = "absent";

    private final ScenarioThread owner;
    private final Ref<Object> value;
    private final Handoff handoff;

    /** Only the owner uses this, and only for names. */
    private int attempts;

    Variable(ScenarioThread owner, boolean shared) {
        this.owner = owner;

        value = owner.sim().ref();
        handoff = new Handoff(owner.sim(), "a shared variable", shared);
    }

    public int countAttempt() {
        return ++attempts;
    }

    public void set(Object object) {
        handoff.release();
        value.set(object);
    }

    public void setAbsent() {
        value.set(ABSENT);
    }

    public boolean isSet() {
        return value.get() != null;
    }

    /** Whether it is empty, and another thread may still fill it. */
    public boolean isPending(ScenarioThread reader) {
        return !isSet() && reader.index() != owner.index() && owner.mayStillMakeObjectsFor(reader);
    }

    /** The object as it is now, without ordering the reader after its maker. */
    public <T> @Nullable T peek(Class<T> type) {
        Object object = value.get();
        return object == null || ABSENT.equals(object) ? null : type.cast(object);
    }

    /** The object, or null if there is none yet. */
    public <T> @Nullable T get(ScenarioThread reader, Class<T> type) {
        T object = peek(type);
        if (object != null && reader.index() != owner.index()) {
            handoff.acquire();
        }
        return object;
    }

    /** The object once it has been made, or null if it never is. */
    public <T> @Nullable T await(ScenarioThread reader, Class<T> type) {
        if (isPending(reader)) {
            reader.sim().waitsFor(() -> isPending(reader) ? List.of(UNMADE) : List.of());
            ApplicationFrames.await(reader.sim(), "an object of " + owner.name(), () -> !isPending(reader));
        }
        return get(reader, type);
    }

    /** Orders the reader after whoever set this. */
    public void acquire() {
        handoff.acquire();
    }
}
