package epsim.core.internal.sync;

import epsim.core.Ref;
import epsim.core.internal.state.Store;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** A reference. Its location holds a token, which is the same again when a recent value comes back. */
public final class SimRef<T> implements Ref<T> {
    private static final int REMEMBERED = 8;

    private record Known<T>(T value, long token) {}

    private final Store store;
    private final int location;
    private final Deque<Known<T>> recent = new ArrayDeque<>(2);
    private int distinctValues;
    private @Nullable T value;

    public SimRef(Store store, int location) {
        this.store = store;
        this.location = location;
    }

    @Override
    public @Nullable T get() {
        store.read(location);
        return value;
    }

    @Override
    public void set(@Nullable T newValue) {
        value = newValue;
        store.write(location, newValue == null ? 0 : tokenOf(newValue));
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
        long token = store.listener().identify(newValue, ++distinctValues);
        recent.addFirst(new Known<>(newValue, token));
        return token;
    }
}
