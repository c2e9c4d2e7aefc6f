package epsim.scenarios.internal.language;

import epsim.formats.internal.text.Words;
import epsim.models.Parameter;
import epsim.models.fabric.Fabric.Feature;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A key that a mapping may have, whose values are of type {@code T}. Two keys that are spelt alike are still two keys.
 * A key is optional until {@link #required} is called.
 */
public final class Key<T> {
    /** What stands behind the key. */
    public enum Shape {
        /** One value of the parameter's type. */
        ONE,
        /** One such value, or a list of them. */
        SEVERAL,
        STEPS,
        /** A structure with a reader and a schema of its own, both named after the key. */
        NESTED
    }

    private final Class<T> type;
    private final Parameter parameter;
    private final Shape shape;
    private final List<T> defaults;
    private final Optional<Referent> referent;
    private final Function<T, Stream<Feature>> features;

    private Key(
            Class<T> type,
            Parameter parameter,
            Shape shape,
            List<T> defaults,
            Optional<Referent> referent,
            Function<T, Stream<Feature>> features) {
        this.type = type;
        this.parameter = parameter;
        this.shape = shape;
        this.defaults = defaults;
        this.referent = referent;
        this.features = features;
    }

    private Key(Class<T> type, Parameter parameter, Optional<Referent> referent) {
        this(type, parameter, Shape.ONE, List.of(), referent, value -> Stream.empty());
    }

    private Key(Class<T> type, String name, Parameter.Type spelling, String description) {
        this(type, Parameter.optional(name, spelling, description), Optional.empty());
    }

    /** A provider's setting, or a key of one of its own steps. */
    public static Key<Object> of(Parameter parameter) {
        return new Key<>(Object.class, parameter, Optional.empty());
    }

    public static Key<String> text(String name, String description) {
        return new Key<>(String.class, name, new Parameter.Text(), description);
    }

    public static Key<Integer> count(String name, int max, String description) {
        return new Key<>(Integer.class, name, new Parameter.Count(1, max), description);
    }

    public static Key<Long> number(String name, long min, long max, String description) {
        return new Key<>(Long.class, name, new Parameter.Count(min, max), description);
    }

    static Key<Long> size(String name, long min, String description) {
        return new Key<>(Long.class, name, new Parameter.Size(min, Limits.SIZE_BYTES), description);
    }

    static Key<Duration> time(String name, String description) {
        return new Key<>(Duration.class, name, new Parameter.Time(), description);
    }

    static Key<Boolean> flag(String name, boolean byDefault, String description) {
        return new Key<>(Boolean.class, name, new Parameter.Flag(), description).byDefault(byDefault);
    }

    public static <E extends Enum<E>> Key<E> choice(String name, Class<E> type, String description) {
        List<String> words = EnumSet.allOf(type).stream().map(Words::keyword).toList();
        return new Key<>(type, name, new Parameter.OneOf(words), description);
    }

    /** The key {@code name}, which names a new thing of one of the {@link Kinds}. */
    static Key<String> defines(String kind, String description) {
        return new Key<>(String.class, "name", new Parameter.Defines(kind), description);
    }

    /** A key that refers to something by its name. */
    static Key<Name> uses(String name, Referent referent, String description) {
        Parameter.Type spelling = new Parameter.Uses(referent.kinds().get(0));
        return new Key<>(Name.class, Parameter.optional(name, spelling, description), Optional.of(referent));
    }

    public Key<T> required() {
        Parameter needed = Parameter.required(name(), parameter.type(), parameter.description());
        return new Key<>(type, needed, shape, defaults, referent, features);
    }

    public Key<T> holding(Shape what) {
        return new Key<>(type, parameter, what, defaults, referent, features);
    }

    public Key<T> byDefault(T value) {
        return new Key<>(type, parameter, shape, List.of(value), referent, features);
    }

    /** What a provider must offer for a value other than the default. */
    Key<T> needs(Function<T, Feature> feature) {
        return new Key<>(type, parameter, shape, defaults, referent, feature.andThen(Stream::of));
    }

    public String name() {
        return parameter.name();
    }

    public Parameter parameter() {
        return parameter;
    }

    public Shape shape() {
        return shape;
    }

    /** The values of a key that is left out: its default, or none. */
    public List<T> defaults() {
        return defaults;
    }

    public Optional<Referent> referent() {
        return referent;
    }

    Stream<Feature> featuresFor(Object value) {
        return features.apply(cast(value));
    }

    T cast(Object value) {
        return type.cast(value);
    }

    /** This key, if its values are of that type. */
    @SuppressWarnings("unchecked") // The classes are compared.
    <U> Optional<Key<U>> as(Class<U> other) {
        return type == other ? Optional.of((Key<U>) this) : Optional.empty();
    }

    /** Converts what {@link Values#parse} gives. */
    public T fromParsed(Object value) {
        if (parameter.type() instanceof Parameter.OneOf choice && type.isEnum()) {
            return type.getEnumConstants()[choice.words().indexOf((String) value)];
        }
        return cast(type == Integer.class ? (Object) Math.toIntExact((Long) value) : value);
    }
}
