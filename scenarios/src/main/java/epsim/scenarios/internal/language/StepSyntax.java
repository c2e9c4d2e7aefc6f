package epsim.scenarios.internal.language;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** How a file spells one step. The value of its first key may stand alone. */
public record StepSyntax(StepKind kind, String keyword, String description, List<Key<?>> keys) {
    static StepSyntax of(StepKind kind) {
        return of(kind, kind.description.keyword, kind.description.summary, kind.description.keys);
    }

    /** Adds the key {@code result} to a call, unless a provider has given that word a meaning of its own. */
    static StepSyntax of(StepKind kind, String keyword, String description, List<? extends Key<?>> keys) {
        List<Key<?>> all = new ArrayList<>(keys);
        if (kind.description.hasResult
                && keys.stream().noneMatch(key -> key.name().equals(Keys.RESULT.name()))) {
            all.add(Keys.RESULT);
        }
        return new StepSyntax(kind, keyword, description, List.copyOf(all));
    }

    /** The key whose value may stand alone. */
    public Optional<Key<?>> firstKey() {
        return keys.stream().findFirst().filter(key -> key != Keys.RESULT);
    }
}
