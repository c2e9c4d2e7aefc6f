package epsim.scenarios.internal.interpreter;

import epsim.core.Ref;
import org.jspecify.annotations.Nullable;

/** The variable behind one name in one run. */
final class Slot {
    private static final Object ABSENT = "absent";

    private final Actor owner;
    private final Ref<Object> value;
    private final Handoff handoff;
    private final boolean shared;
    /** Only the owner uses this, and only for names. */
    private int attempts;

    Slot(Actor owner, boolean shared) {
        this.owner = owner;
        this.shared = shared;
        value = owner.sim.ref();
        handoff = new Handoff(owner.sim, "a shared variable", shared);
    }

    boolean isShared() {
        return shared;
    }

    int countAttempt() {
        return ++attempts;
    }

    void set(Object object) {
        handoff.release();
        value.set(object);
    }

    void setAbsent() {
        value.set(ABSENT);
    }

    boolean isSet() {
        return value.get() != null;
    }

    /** Whether it is empty, and another thread may still fill it. */
    boolean isPending(Actor reader) {
        return !isSet() && reader.index != owner.index && owner.mayStillMakeObjectsFor(reader);
    }

    /** The object as it is now, without ordering the reader after its maker. */
    <T> @Nullable T peek(Class<T> type) {
        Object object = value.get();
        return object == null || ABSENT.equals(object) ? null : type.cast(object);
    }

    /** The object, or null if there is none yet. */
    <T> @Nullable T get(Actor reader, Class<T> type) {
        T object = peek(type);
        if (object != null && reader.index != owner.index) {
            handoff.acquire();
        }
        return object;
    }

    /** The object once it has been made, or null if it never is. */
    <T> @Nullable T await(Actor reader, Class<T> type) {
        if (isPending(reader)) {
            Application.await(reader.sim, "an object of " + owner.role.name(), () -> !isPending(reader));
        }
        return get(reader, type);
    }

    /** Orders the reader after whoever set this. */
    void acquire() {
        handoff.acquire();
    }
}
