package epsim.formats.internal.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.PrettyPrinter;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.formats.internal.text.Printable;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A JSON object to be written. Fields keep their order, and a flat object in a list takes one line. */
public final class JsonObject {
    /** The version of every file that epsim stores. */
    public static final int FORMAT = 1;

    // Pure ASCII survives any terminal and any encoding.
    private static final JsonFactory FACTORY =
            JsonFactory.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();
    private static final Separators SEPARATORS = Separators.createDefaultInstance()
            .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
            .withArrayEmptySeparator("")
            .withObjectEmptySeparator("");

    private final Map<String, Object> fields = new LinkedHashMap<>();

    /** The root of a file, which opens with its format. */
    public static JsonObject document() {
        return new JsonObject().put("format", FORMAT);
    }

    /**
     * Adds a string, a number, a boolean, an object, or a collection or map of those. An empty {@link Optional} leaves
     * the field out.
     */
    @CanIgnoreReturnValue
    public JsonObject put(String name, Object value) {
        if (value instanceof Optional<?> optional) {
            optional.ifPresent(present -> put(name, present));
        } else {
            fields.put(name, value instanceof Map<?, ?> map ? of(map) : value);
        }
        return this;
    }

    /** Adds a list that holds the JSON of each item. */
    @CanIgnoreReturnValue
    public <T> JsonObject put(String name, Collection<T> items, Function<? super T, ?> toJson) {
        return put(name, items.stream().map(toJson).toList());
    }

    private static JsonObject of(Map<?, ?> map) {
        JsonObject object = new JsonObject();
        map.forEach((key, each) -> object.put(key.toString(), each));
        return object;
    }

    /** The whole text, with a final newline. */
    public String toJson() {
        DefaultIndenter lines = new DefaultIndenter("  ", "\n");
        PrettyPrinter layout =
                new DefaultPrettyPrinter(SEPARATORS).withObjectIndenter(lines).withArrayIndenter(lines);
        return text(json -> json.setPrettyPrinter(layout), UnaryOperator.identity()) + "\n";
    }

    /** The text for a script in a UTF-8 page: without spaces, and with each string made {@link Printable}. */
    public String toPageJson() {
        return text(json -> json.setHighestNonEscapedChar(0), Printable::of);
    }

    /** The first field that is not the same in both objects. */
    public Optional<String> firstDifference(JsonObject other) {
        return Stream.concat(fields.keySet().stream(), other.fields.keySet().stream())
                .filter(name -> !only(name).equals(other.only(name)))
                .findFirst();
    }

    private String only(String name) {
        return new JsonObject().put(name, Optional.ofNullable(fields.get(name))).toJson();
    }

    private String toLine() {
        PrettyPrinter layout = new DefaultPrettyPrinter(SEPARATORS.withObjectEntrySpacing(Separators.Spacing.AFTER))
                .withObjectIndenter(DefaultPrettyPrinter.NopIndenter.instance);
        return text(json -> json.setPrettyPrinter(layout), UnaryOperator.identity());
    }

    private String text(UnaryOperator<JsonGenerator> style, UnaryOperator<String> spelling) {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = FACTORY.createGenerator(text)) {
            write(style.apply(json), this, spelling);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    private boolean isFlat() {
        return fields.values().stream().noneMatch(value -> value instanceof JsonObject || value instanceof Collection);
    }

    private static void write(JsonGenerator json, Object value, UnaryOperator<String> spelling) throws IOException {
        if (value instanceof JsonObject object) {
            json.writeStartObject();
            for (Map.Entry<String, Object> field : object.fields.entrySet()) {
                json.writeFieldName(field.getKey());
                write(json, field.getValue(), spelling);
            }
            json.writeEndObject();
        } else if (value instanceof Collection<?> items) {
            json.writeStartArray();
            for (Object item : items) {
                if (item instanceof JsonObject object && object.isFlat() && json.getPrettyPrinter() != null) {
                    json.writeRawValue(object.toLine());
                } else {
                    write(json, item instanceof Map<?, ?> map ? of(map) : item, spelling);
                }
            }
            json.writeEndArray();
        } else {
            json.writeObject(value instanceof String text ? spelling.apply(text) : value);
        }
    }
}
