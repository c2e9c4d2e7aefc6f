package epsim.formats.internal.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.TreeMap;

/**
 * Tells whether a JSON file was edited. It sums the values in the file itself, so neither another layout nor a later
 * release that writes more fields changes it. Stored files depend on this very sum.
 */
public final class Checksum {
    private static final String FIELD = "checksum";

    private Checksum() {}

    /** Adds the sum of a finished document to it. */
    public static JsonObject seal(JsonObject document) {
        try {
            JsonValue written = JsonFile.read(
                    "the report", new ByteArrayInputStream(document.toJson().getBytes(UTF_8)));
            return document.put(FIELD, of(written));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Refuses a document that is not as it was sealed. {@code advice} says how to get a good one. */
    public static void verify(JsonValue document, String advice) {
        JsonValue stated = document.get(FIELD);
        if (!stated.text().equals(of(document))) {
            throw stated.error("does not fit the rest: the file was changed. " + advice);
        }
    }

    private static String of(JsonValue document) {
        TreeMap<String, JsonValue> fields = new TreeMap<>(document.fields());
        fields.remove(FIELD);
        Hasher hasher = Hashing.sha256().newHasher();
        add(hasher, new JsonValue.Fields(fields));
        return hasher.hash().toString().substring(0, 16);
    }

    private static void add(Hasher hasher, Object content) {
        if (content instanceof JsonValue.Fields fields) {
            hasher.putChar('{').putInt(fields.byName().size());
            new TreeMap<>(fields.byName()).forEach((name, value) -> {
                add(hasher, name);
                add(hasher, value.content());
            });
        } else if (content instanceof JsonValue.Items items) {
            hasher.putChar('[').putInt(items.values().size());
            items.values().forEach(item -> add(hasher, item.content()));
        } else {
            String text = content.toString();
            hasher.putChar('"').putInt(text.length()).putUnencodedChars(text);
        }
    }
}
