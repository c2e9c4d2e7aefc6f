package epsim.jqwik;

import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import net.jqwik.api.Shrinkable;
import net.jqwik.api.ShrinkingDistance;

/** An immutable value that knows its own simpler forms. */
record Shrinking<T>(T value, ToLongFunction<T> size, Function<T, Stream<T>> simpler) implements Shrinkable<T> {
    @Override
    public Stream<Shrinkable<T>> shrink() {
        return simpler.apply(value).map(other -> new Shrinking<>(other, size, simpler));
    }

    @Override
    public ShrinkingDistance distance() {
        return ShrinkingDistance.of(size.applyAsLong(value));
    }
}
