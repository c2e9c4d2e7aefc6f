package epsim.core.internal.engine;

import epsim.core.Ref;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** A reference. Its location holds a token, which is the same again when a recent value comes back. */
final class SimRef<T> implements Ref<T> {
    private static final int REMEMBERED = 8;

    private record Known<T>(T value, long token) {}

    private final Run run;
    private final int location;
    private final Deque<Known<T>> recent = new ArrayDeque<>(2);
    private int distinctValues;
    private @Nullable T value;

    SimRef(Run run) {
        this.run = run;
        location = run.newLocation(0);
    }

    @Override
    public @Nullable T get() {
        run.store.read(location);
        return value;
    }

    @Override
    public void set(@Nullable T newValue) {
        value = newValue;
        run.store.write(location, newValue == null ? 0 : tokenOf(newValue));
    }

    private long tokenOf(T newValue) {
        for (Known<T> known : recent) {
            if (known.value().equals(newValue)) {
                return known.token();
            }
        }
        if (recent.size() == REMEMBERED) {
            recent.removeLast();
        }
        long token = run.observer == null ? ++distinctValues : run.observer.identify(newValue) | 1;
        recent.addFirst(new Known<>(newValue, token));
        return token;
    }
}
