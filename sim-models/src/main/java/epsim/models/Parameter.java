package epsim.models;

import java.util.List;
import java.util.Optional;

/**
 * A setting of a provider, or a key of one of its own steps.
 *
 * @param defaultValue as a scenario file would spell it
 */
public record Parameter(String name, Type type, boolean required, Optional<String> defaultValue, String description) {
    public static Parameter required(String name, Type type, String description) {
        return new Parameter(name, type, true, Optional.empty(), description);
    }

    public static Parameter optional(String name, Type type, String description) {
        return new Parameter(name, type, false, Optional.empty(), description);
    }

    public static Parameter withDefault(String name, Type type, String defaultValue, String description) {
        return new Parameter(name, type, false, Optional.of(defaultValue), description);
    }

    /** What a value may be. The loader checks it, so a model sees only valid values. */
    public sealed interface Type {}

    /** A whole number, read with {@link Arguments#number}. */
    public record Count(long min, long max) implements Type {}

    /** Bytes such as {@code 256KiB}, read with {@link Arguments#number}. */
    public record Size(long min, long max) implements Type {}

    /** A time such as {@code 1ms}, read with {@link Arguments#duration}. */
    public record Time() implements Type {}

    /** True or false, read with {@link Arguments#flag}. */
    public record Flag() implements Type {}

    /** One of some words, read with {@link Arguments#word}. */
    public record OneOf(List<String> words) implements Type {
        public OneOf {
            words = List.copyOf(words);
        }
    }

    /** Any text, read with {@link Arguments#word}. */
    public record Text() implements Type {}

    /** The name of an object that the step makes, given to {@link StepContext#define}. */
    public record Defines(String kind) implements Type {}

    /** The name of an earlier object, or of a {@code peer}, read with {@link StepContext#object}. */
    public record Uses(String kind) implements Type {}
}
