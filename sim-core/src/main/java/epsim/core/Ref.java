package epsim.core;

import org.jspecify.annotations.Nullable;

/** A {@link Cell} that holds an object. Values that are {@code equals} count as the same, so prefer records. */
public interface Ref<T> {
    @Nullable
    T get();

    void set(@Nullable T value);
}
