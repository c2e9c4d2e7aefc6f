package epsim.models.internal.catalogue;

import static com.google.common.base.Preconditions.checkArgument;

import epsim.formats.internal.text.Spelling;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A YAML mapping whose keys are all known. */
record YamlMapping(Map<?, ?> entries) {
    static YamlMapping of(@Nullable Object node, String... keys) {
        List<String> valid = List.of(keys);
        if (!(node instanceof Map<?, ?> entries)) {
            throw new IllegalArgumentException("expected keys such as '" + keys[0] + ":', but found " + node);
        }
        for (Object key : entries.keySet()) {
            String name = String.valueOf(key);
            if (!valid.contains(name)) {
                throw new IllegalArgumentException("unknown key '" + name + "'. " + Spelling.hint(name, valid));
            }
        }
        return new YamlMapping(entries);
    }

    Optional<String> optional(String key) {
        return Optional.ofNullable(entries.get(key)).map(Object::toString);
    }

    String text(String key) {
        return optional(key).orElseThrow(() -> new IllegalArgumentException("'" + key + "' is missing in " + entries));
    }

    /** One of two words; the first is the default. */
    String word(String key, String usual, String other) {
        String word = optional(key).orElse(usual).toLowerCase(Locale.ROOT);
        checkArgument(word.equals(usual) || word.equals(other), "'%s' is %s or %s, not %s", key, usual, other, word);
        return word;
    }

    boolean flag(String key, boolean usual) {
        return Boolean.parseBoolean(word(key, String.valueOf(usual), String.valueOf(!usual)));
    }

    private List<?> list(String key) {
        Object value = entries.get(key);
        return value == null ? List.of() : value instanceof List<?> list ? list : List.of(value);
    }

    /** The mappings of a list, each of which may have these keys. */
    List<YamlMapping> mappings(String key, String... keys) {
        return list(key).stream().map(entry -> of(entry, keys)).toList();
    }

    List<String> texts(String key) {
        return list(key).stream().map(String::valueOf).toList();
    }
}
