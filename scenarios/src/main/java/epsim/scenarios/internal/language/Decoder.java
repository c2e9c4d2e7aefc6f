package epsim.scenarios.internal.language;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;

/** Turns a file's bytes into text, however an editor saved them. */
final class Decoder {
    private Decoder() {}

    static String decode(String file, byte[] bytes) {
        requireSmall(file, bytes.length);
        Charset charset = charsetOf(bytes);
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

    /** The text without a byte order mark, and with one kind of line end. */
    static String normalize(String text) {
        return (text.startsWith("\uFEFF") ? text.substring(1) : text)
                .replace("\r\n", "\n")
                .replace('\r', '\n');
    }

    static Position positionOf(String file, String text, int offset) {
        int lineStart = text.lastIndexOf('\n', offset - 1) + 1;
        long linesBefore = text.chars().limit(offset).filter(c -> c == '\n').count();
        return new Position(file, (int) linesBefore + 1, text.codePointCount(lineStart, offset) + 1);
    }

    /** Without a byte order mark, UTF-16 shows in the zero byte of the first character, which is ASCII. */
    private static Charset charsetOf(byte[] bytes) {
        if (bytes.length < 2) {
            return UTF_8;
        }
        int first = Byte.toUnsignedInt(bytes[0]);
        int second = Byte.toUnsignedInt(bytes[1]);
        if (first == 0 || (first == 0xFE && second == 0xFF)) {
            return UTF_16BE;
        }
        return second == 0 || (first == 0xFF && second == 0xFE) ? UTF_16LE : UTF_8;
    }
}
