package epsim.upstream.internal.export;

import com.google.common.collect.ImmutableList;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.formats.internal.text.Printable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Spells things in C. */
public final class CText {
    private static final long KIB = 1024;

    private CText() {}

    /** A scenario's names hold nothing that a string literal must escape. */
    public static String quote(String name) {
        return '"' + name + '"';
    }

    public static String call(String function, String... arguments) {
        return function + "(" + String.join(", ", arguments) + ")";
    }

    static String size(long bytes) {
        if (bytes == 0 || bytes % KIB != 0) {
            return Long.toString(bytes);
        }
        return bytes % (KIB * KIB) == 0 ? bytes / (KIB * KIB) + " * MiB" : bytes / KIB + " * KiB";
    }

    /** Whatever the lines hold, they cannot end the comment: nor by a trigraph or a spliced line. */
    public static String comment(List<String> lines) {
        return lines.stream()
                .map(line -> Printable.of(line).replaceAll("(?<=[*?])(?=/)|(?<=/)(?=\\*)", " "))
                .map(line -> (" * " + line).stripTrailing())
                .collect(Collectors.joining("\n", "/*\n", "\n */\n"));
    }

    public static List<String> indent(List<String> lines) {
        return lines.stream().map(line -> "\t" + line).toList();
    }

    public static List<String> block(String head, List<String> body) {
        return ImmutableList.<String>builder()
                .add(head + " {")
                .addAll(indent(body))
                .add("}")
                .build();
    }

    /** Designated initializers, without those that are zero anyway. */
    static final class Fields {
        private final List<String> fields = new ArrayList<>();

        @CanIgnoreReturnValue
        Fields set(String field, Object value) {
            return when(true, field, value);
        }

        @CanIgnoreReturnValue
        Fields when(boolean wanted, String field, Object value) {
            if (wanted) {
                fields.add("." + field + " = " + value);
            }
            return this;
        }

        Fields flag(String field, boolean value) {
            return when(value, field, true);
        }

        Fields optional(String field, Optional<String> value) {
            return when(value.isPresent(), field, value.orElse(""));
        }

        String passedTo(String function) {
            return call(function, String.join(", ", fields));
        }
    }
}
