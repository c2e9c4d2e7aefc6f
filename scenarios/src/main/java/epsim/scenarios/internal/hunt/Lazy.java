package epsim.scenarios.internal.hunt;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Computes a value on first use, without a lock, for one thread at a time. Guava's {@code memoize} holds a monitor
 * meanwhile, and JDK 25 can crash if a simulated thread is suspended while the Java thread under it holds one.
 */
public final class Lazy<T> implements Supplier<T> {
    private final Supplier<T> compute;
    private volatile @Nullable T value;

    public Lazy(Supplier<T> compute) {
        this.compute = compute;
    }

    @Override
    public T get() {
        T known = value;
        if (known == null) {
            known = compute.get();
            value = known;
        }
        return known;
    }
}
