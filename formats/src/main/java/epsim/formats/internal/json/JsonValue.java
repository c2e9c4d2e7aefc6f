package epsim.formats.internal.json;

import epsim.formats.internal.files.BadInputException;
import epsim.formats.internal.text.Words;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * A value that was read from a JSON file. Asking for what is not there throws {@link BadInputException} with the file,
 * line and column.
 */
public final class JsonValue {
    private static final Pattern DIGITS = Pattern.compile("-?\\d{1,18}");

    private final Place place;
    private final String name;
    private final Object content;

    /** Where a value starts. */
    record Place(String file, int line, int column) {
        BadInputException error(String message) {
            return new BadInputException(file + ":" + line + ":" + column + ": " + message);
        }
    }

    record Fields(Map<String, JsonValue> byName) {}

    record Items(List<JsonValue> values) {}

    JsonValue(Place place, String name, Object content) {
        this.place = place;
        this.name = name;
        this.content = content;
    }

    public JsonValue get(String field) {
        return find(field).orElseThrow(() -> error("has no field \"" + field + "\""));
    }

    /** A field that may be left out. */
    public Optional<JsonValue> find(String field) {
        return Optional.ofNullable(fields().get(field));
    }

    /** In the order of the file. */
    public Map<String, JsonValue> fields() {
        return as(Fields.class, "an object").byName();
    }

    public List<JsonValue> items() {
        return as(Items.class, "a list").values();
    }

    /** Reads each item of a list. */
    public <T> List<T> items(Function<JsonValue, T> read) {
        return items().stream().map(read).toList();
    }

    public String text() {
        return as(String.class, "a string");
    }

    public List<String> texts() {
        return items(JsonValue::text);
    }

    public boolean flag() {
        return as(Boolean.class, "true or false");
    }

    /** A whole number, which may be in quotes, as seeds are. */
    public long number(long min, long max) {
        String digits = content instanceof String || content instanceof Number ? content.toString() : "";
        if (DIGITS.matcher(digits).matches()) {
            long number = Long.parseLong(digits);
            if (number >= min && number <= max) {
                return number;
            }
        }
        throw error("must be a whole number from " + min + " to " + max);
    }

    /** One of {@code allowed}, as {@link Words#keyword} spells it. */
    public <E extends Enum<E>> E keyword(Collection<E> allowed) {
        return Words.constant(text(), allowed).orElseThrow(() -> error("must be one of " + Words.keywords(allowed)));
    }

    /** An error about this value; {@code predicate} goes on from its name: "must be a list". */
    public BadInputException error(String predicate) {
        return place.error(name + " " + predicate + ".");
    }

    Object content() {
        return content;
    }

    private <T> T as(Class<T> type, String description) {
        if (!type.isInstance(content)) {
            throw error("must be " + description);
        }
        return type.cast(content);
    }
}
