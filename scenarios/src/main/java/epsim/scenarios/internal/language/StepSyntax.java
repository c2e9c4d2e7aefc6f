package epsim.scenarios.internal.language;

import com.google.common.collect.ImmutableList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;

/** How one step is written. The value of its first key may stand alone. */
record StepSyntax(String keyword, String description, List<Key> keys, BiFunction<Fields, StepReader, Step> build) {
    static final Key RESULT =
            Key.nested("result", "What the call must return: ok, an error such as EBUSY, a list of those, or any.");

    /** A step that has a result. */
    static StepSyntax call(String keyword, String description, List<Key> keys, Function<Fields, Call> build) {
        if (keys.stream().anyMatch(key -> key.name().equals(RESULT.name()))) {
            return new StepSyntax(keyword, description, keys, (fields, reader) -> build.apply(fields));
        }
        List<Key> all = ImmutableList.<Key>builder().addAll(keys).add(RESULT).build();
        return new StepSyntax(
                keyword, description, all, (fields, reader) -> reader.expecting(build.apply(fields), fields));
    }

    /** A step that has no result and holds no others. */
    static StepSyntax plain(String keyword, String description, List<Key> keys, Function<Fields, Step> build) {
        return new StepSyntax(keyword, description, keys, (fields, reader) -> build.apply(fields));
    }

    /** The key whose value may stand alone. */
    Optional<Key> firstKey() {
        return keys.stream().findFirst().filter(key -> !key.equals(RESULT));
    }
}
