package epsim.formats.internal.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import epsim.formats.internal.files.BadInputException;
import epsim.formats.internal.files.UserFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads a JSON file that epsim wrote, in any Unicode encoding, and refuses a damaged one with its place. */
public final class JsonFile {
    private static final int MOST_MEBIBYTES = 64;
    private static final int DEEPEST = 32;
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxDocumentLength((long) MOST_MEBIBYTES << 20)
                    .maxNestingDepth(DEEPEST)
                    .build())
            .build();

    private final String file;
    private final JsonParser parser;

    private JsonFile(String file, JsonParser parser) {
        this.file = file;
        this.parser = parser;
    }

    /** The root object, once its format is known to be ours. Throws {@link BadInputException}. */
    public static JsonValue read(Path file) {
        try (InputStream bytes = Files.newInputStream(file)) {
            return read(file.toString(), bytes);
        } catch (IOException e) {
            throw UserFiles.unreadable(file, e);
        }
    }

    /** As {@link #read(Path)}; {@code name} stands for the bytes in errors. */
    public static JsonValue read(String name, InputStream bytes) throws IOException {
        try (JsonParser parser = FACTORY.createParser(bytes)) {
            return new JsonFile(name, parser).document();
        }
    }

    private JsonValue document() throws IOException {
        try {
            if (parser.nextToken() == null) {
                throw new BadInputException(file + ": the file is empty.");
            }
            JsonValue root = value("the file");
            if (parser.nextToken() != null) {
                throw place(parser.currentTokenLocation()).error("there is more after the end of the JSON. Remove it.");
            }
            JsonValue format = root.get("format");
            long version = format.number(1, Integer.MAX_VALUE);
            if (version != JsonObject.FORMAT) {
                throw format.error(
                        "is " + version + ", and this epsim reads " + JsonObject.FORMAT + ". Use a newer epsim");
            }
            return root;
        } catch (JsonProcessingException e) {
            throw place(parser.currentLocation()).error(describe(e));
        }
    }

    private static String describe(JsonProcessingException damage) {
        if (damage instanceof StreamConstraintsException) {
            return "the file is past a limit: " + MOST_MEBIBYTES + " MiB, " + DEEPEST
                    + " levels, or the length of one value. epsim did not write it.";
        }
        String message = damage.getOriginalMessage();
        if (damage instanceof JsonEOFException || message.contains("end-of-input")) {
            return "the JSON stops half way. Copy the whole file again.";
        }
        // Jackson goes on to name its own settings, which mean nothing to a user.
        return "this is not valid JSON: "
                + message.replaceFirst("(?s)(: maybe |: enable | \\(for | \\(not recognized).*", "") + ".";
    }

    private JsonValue value(String name) throws IOException {
        JsonValue.Place place = place(parser.currentTokenLocation());
        JsonToken token = parser.currentToken();
        Object content = switch (token) {
            case START_OBJECT -> fields();
            case START_ARRAY -> items(name);
            case VALUE_STRING -> parser.getText();
            case VALUE_NUMBER_INT -> parser.getNumberValue();
            case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
            default -> token;
        };
        return new JsonValue(place, name, content);
    }

    private JsonValue.Fields fields() throws IOException {
        Map<String, JsonValue> fields = new LinkedHashMap<>();
        while (parser.nextToken() != JsonToken.END_OBJECT) {
            String name = parser.currentName();
            if (parser.nextToken() != JsonToken.VALUE_NULL) {
                fields.put(name, value("\"" + name + "\""));
            }
        }
        return new JsonValue.Fields(fields);
    }

    private JsonValue.Items items(String name) throws IOException {
        String itemName = "an item of " + name;
        List<JsonValue> items = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            items.add(value(itemName));
        }
        return new JsonValue.Items(items);
    }

    private JsonValue.Place place(JsonLocation location) {
        return new JsonValue.Place(file, location.getLineNr(), location.getColumnNr());
    }
}
