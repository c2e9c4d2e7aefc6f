package epsim.core;

import com.google.common.collect.ImmutableList;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A tracked first-in, first-out queue, such as a device's completion ring or a socket. Taking an element orders the
 * taker after whoever added it. It is no place to switch threads: call {@link Sim#preempt} first where that matters.
 */
public interface Channel<T> {
    void add(T element);

    @Nullable
    T peek();

    @CanIgnoreReturnValue
    @Nullable
    T poll();

    default boolean isEmpty() {
        return peek() == null;
    }

    int size();

    /** The elements, oldest first. */
    ImmutableList<T> snapshot();

    void removeIf(Predicate<? super T> unwanted);
}
