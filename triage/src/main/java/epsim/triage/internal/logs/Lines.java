package epsim.triage.internal.logs;

import java.io.IOException;
import java.io.Reader;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Cuts text into lines of printable ASCII and bounded length, as a terminal or browser would have shown them. */
final class Lines {
    /** A longer line comes in pieces, which later stages treat like a line that a terminal wrapped. */
    static final int MAX_LENGTH = 8192;

    private static final int ESCAPE = 0x1b;

    /** Colours and cursor movements, also as a pager or a JSON string spells them. */
    private static final Landmark TERMINAL_CODE = new Landmark(
            Pattern.compile(
                    "(?:\\e|\\^\\[|\\\\(?:033|x1[bB]|u001[bB]))(?:\\[[0-9;?]{0,40}+[A-Za-z]|\\(B)|\\[[0-9;]{1,20}+m(?!\\w*\\])|\\e"),
            (text, index) -> switch (text.charAt(index)) {
                case ESCAPE, '^', '\\', '[' -> true;
                default -> false;
            });

    private final Reader reader;
    private final char[] buffer = new char[1 << 15];
    private final StringBuilder line = new StringBuilder();
    private int position;
    private int limit;
    private boolean afterCarriageReturn;
    private boolean lineEnded = true;
    private long number;

    Lines(Reader reader) {
        this.reader = reader;
    }

    /** The number of the line that {@link #next} last returned, or returned a piece of. */
    long number() {
        return number;
    }

    /** The next line or piece of one, or null at the end. */
    @Nullable
    String next() throws IOException {
        if (lineEnded) {
            number++;
        }
        while (line.length() < MAX_LENGTH) {
            if (position == limit && !fill()) {
                return line.isEmpty() ? null : take(line.length());
            }
            char c = buffer[position++];
            boolean secondHalfOfCrLf = afterCarriageReturn && c == '\n';
            afterCarriageReturn = c == '\r' || (afterCarriageReturn && c == 0);
            if (c != '\n' && c != '\r') {
                append(c);
            } else if (!secondHalfOfCrLf) {
                lineEnded = true;
                return take(line.length());
            }
        }
        lineEnded = false;
        int lastFrameStart = line.lastIndexOf("#");
        return take(lastFrameStart > MAX_LENGTH / 2 ? lastFrameStart : MAX_LENGTH);
    }

    private boolean fill() throws IOException {
        position = 0;
        limit = Math.max(0, reader.read(buffer));
        return limit > 0;
    }

    private void append(char c) {
        if ((c >= ' ' && c <= '~') || c == ESCAPE) {
            line.append(c);
        } else if (c == '\t' || Character.isSpaceChar(c)) {
            line.append(' ');
        } else if (c == '→') {
            line.append("->");
        } else if (c == '←') {
            line.append("<-");
        }
    }

    private String take(int length) {
        String text = line.substring(0, length);
        line.delete(0, length);
        if (TERMINAL_CODE.find(text, 0).isPresent()) {
            text = TERMINAL_CODE.pattern().matcher(text).replaceAll("");
        }
        if (text.indexOf('&') >= 0) {
            text = text.replace("&lt;", "<")
                    .replace("&gt;", ">")
                    .replace("&quot;", "\"")
                    .replace("&amp;", "&");
        }
        return text;
    }
}
