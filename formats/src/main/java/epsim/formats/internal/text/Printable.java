package epsim.formats.internal.text;

import java.util.Locale;

/** Makes text from scenarios, models and logs harmless in a terminal, and measures it. */
public final class Printable {
    private Printable() {}

    /** Spells out the characters that would move the cursor, start an escape sequence or reorder the line. */
    public static String of(String text) {
        StringBuilder printable = new StringBuilder(text.length());
        text.codePoints().forEach(character -> {
            if (isHarmless(character)) {
                printable.appendCodePoint(character);
            } else {
                printable.append(String.format(Locale.ROOT, character < 0x100 ? "\\x%02x" : "\\u%04x", character));
            }
        });
        return printable.toString();
    }

    /** The terminal columns that printable text takes, erring on the wide side. */
    public static int width(String text) {
        return text.codePoints().map(Printable::width).sum();
    }

    /** Everything from the Hangul letters on counts as wide, which covers the East Asian scripts and emoji. */
    private static int width(int character) {
        return character < 0x1100 ? 1 : 2;
    }

    /** The longest beginning of {@code text} that fits in {@code columns}. */
    public static String prefix(String text, int columns) {
        int end = 0;
        for (int used = 0; end < text.length(); end = text.offsetByCodePoints(end, 1)) {
            used += width(text.codePointAt(end));
            if (used > columns) {
                break;
            }
        }
        return text.substring(0, end);
    }

    private static boolean isHarmless(int character) {
        return switch (Character.getType(character)) {
            case Character.CONTROL,
                    Character.FORMAT,
                    Character.SURROGATE,
                    Character.LINE_SEPARATOR,
                    Character.PARAGRAPH_SEPARATOR -> false;
            default -> true;
        };
    }
}
