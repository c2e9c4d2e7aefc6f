package epsim.scenarios.internal.language.read;

import com.google.common.base.CharMatcher;
import epsim.formats.internal.files.Encodings;
import epsim.scenarios.internal.language.Limits;
import epsim.scenarios.internal.language.Position;
import epsim.scenarios.internal.language.ScenarioException;
import epsim.scenarios.internal.language.Values;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.util.regex.Pattern;

/** Turns a file's bytes into text, however an editor saved them. */
final class Decoder {
    private static final CharMatcher NO_BREAK_SPACES = CharMatcher.anyOf("\u00a0\u2007\u202f");
    private static final Pattern FENCE = Pattern.compile("^```[a-z]*+ *+$", Pattern.MULTILINE);

    private Decoder() {}

    static String decode(String file, byte[] bytes) {
        requireSmall(file, bytes.length);
        Charset charset = Encodings.of(bytes);
        CharBuffer text = CharBuffer.allocate(bytes.length);
        boolean damaged =
                charset.newDecoder().decode(ByteBuffer.wrap(bytes), text, true).isError();
        String decoded = text.flip().toString();
        if (damaged) {
            String before = normalize(decoded);
            throw new ScenarioException(
                    positionOf(file, before, before.length()),
                    "this is not valid " + charset + " text. Save the file as UTF-8.");
        }
        return decoded;
    }

    static void requireSmall(String file, int length) {
        if (length > Limits.FILE_BYTES) {
            throw new ScenarioException(
                    Position.wholeOf(file),
                    "the file is larger than the limit of " + Values.spellSize(Limits.FILE_BYTES)
                            + ". Use 'repeat', 'count' and 'copies' to shorten it.");
        }
    }

    /**
     * Undoes what saving and pasting do to text: a byte order mark, other line ends, no-break spaces and a Markdown fence.
     * All else keeps its line and column.
     */
    static String normalize(String text) {
        String plain = (text.startsWith("\uFEFF") ? text.substring(1) : text)
                .replace("\r\n", "\n")
                .replace('\r', '\n');
        plain = NO_BREAK_SPACES.replaceFrom(plain, ' ');
        return plain.stripLeading().startsWith("```") ? FENCE.matcher(plain).replaceAll("") : plain;
    }

    static Position positionOf(String file, String text, int offset) {
        int lineStart = text.lastIndexOf('\n', offset - 1) + 1;
        long linesBefore = text.chars().limit(offset).filter(c -> c == '\n').count();
        return new Position(file, (int) linesBefore + 1, text.codePointCount(lineStart, offset) + 1);
    }
}
