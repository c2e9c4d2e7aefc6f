package epsim.formats.internal.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.PrettyPrinter;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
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
        } else if (value instanceof Map<?, ?> map) {
            JsonObject object = new JsonObject();
            map.forEach((key, each) -> object.put(key.toString(), each));
            fields.put(name, object);
        } else {
            fields.put(name, value);
        }
        return this;
    }

    /** The whole text, with a final newline. */
    public String toJson() {
        DefaultIndenter lines = new DefaultIndenter("  ", "\n");
        return text(new DefaultPrettyPrinter(SEPARATORS)
                        .withObjectIndenter(lines)
                        .withArrayIndenter(lines)) + "\n";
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
        return text(new DefaultPrettyPrinter(SEPARATORS.withObjectEntrySpacing(Separators.Spacing.AFTER))
                .withObjectIndenter(DefaultPrettyPrinter.NopIndenter.instance));
    }

    private String text(PrettyPrinter layout) {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = FACTORY.createGenerator(text)) {
            write(json.setPrettyPrinter(layout), this);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    private boolean isFlat() {
        return fields.values().stream().noneMatch(value -> value instanceof JsonObject || value instanceof Collection);
    }

    private static void write(JsonGenerator json, Object value) throws IOException {
        if (value instanceof JsonObject object) {
            json.writeStartObject();
            for (Map.Entry<String, Object> field : object.fields.entrySet()) {
                json.writeFieldName(field.getKey());
                write(json, field.getValue());
            }
            json.writeEndObject();
        } else if (value instanceof Collection<?> items) {
            json.writeStartArray();
            for (Object item : items) {
                if (item instanceof JsonObject object && object.isFlat()) {
                    json.writeRawValue(object.toLine());
                } else {
                    write(json, item);
                }
            }
            json.writeEndArray();
        } else {
            json.writeObject(value);
        }
    }
}
