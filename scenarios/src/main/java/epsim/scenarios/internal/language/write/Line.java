package epsim.scenarios.internal.language.write;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.formats.internal.text.Words;
import epsim.models.Parameter;
import epsim.scenarios.internal.language.Key;
import epsim.scenarios.internal.language.Keys;
import epsim.scenarios.internal.language.Result;
import epsim.scenarios.internal.language.Step;
import epsim.scenarios.internal.language.Values;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Pattern;

/** One step as the writer spells it: a keyword, and the keys that differ from their defaults. */
final class Line {
    private static final Pattern PLAIN = Pattern.compile("-?[\\p{L}\\p{N}_][\\p{L}\\p{M}\\p{N}_./+-]*");
    private static final Pattern PLAIN_SENTENCE = Pattern.compile("\\p{L}[\\p{L}\\p{N} _.,;'()/+-]*(?<! )");
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{C}\\p{Zl}\\p{Zp}]");

    private final String keyword;
    private final Map<String, String> keys = new LinkedHashMap<>();
    private boolean firstMayStandAlone;

    Line(String keyword) {
        this.keyword = keyword;
    }

    /** A step without the steps inside it. */
    static Line of(Step step) {
        Line line = new Line(step.keyword());
        if (step.isOwn()) {
            step.arguments().forEach(line::with);
        }
        boolean oneCq = step.has(Keys.TX_CQ) && step.find(Keys.TX_CQ).equals(step.find(Keys.RX_CQ));
        Step written = oneCq
                ? step.with(Keys.BOTH_CQS, step.get(Keys.TX_CQ))
                        .without(Keys.TX_CQ)
                        .without(Keys.RX_CQ)
                : step;
        List<Key<?>> keys = step.kind().keys();
        keys.stream()
                .filter(written::has)
                .forEach(key -> line.with(
                        key.name(),
                        key.parameter().type() instanceof Parameter.Size
                                ? Values.spellSize((Long) written.get(key))
                                : written.all(key)));
        line.firstMayStandAlone = !keys.isEmpty() && written.has(keys.get(0));
        step.result()
                .map(result -> result.allowed().stream().map(Result::spell).toList())
                .ifPresent(results -> line.with(Keys.RESULT.name(), results.isEmpty() ? "any" : results));
        return line;
    }

    /** Adds a key, unless the value is an empty list or optional. */
    @CanIgnoreReturnValue
    Line with(String key, Object value) {
        spell(value).ifPresent(text -> keys.put(key, text));
        return this;
    }

    @CanIgnoreReturnValue
    Line unlessDefault(String key, Object value, Object standard) {
        return value.equals(standard) ? this : with(key, value);
    }

    /** Each key on a line of its own. */
    List<String> block() {
        return keys.entrySet().stream()
                .map(key -> scalar(key.getKey()) + ": " + key.getValue())
                .toList();
    }

    @Override
    public String toString() {
        if (keys.isEmpty()) {
            return keyword;
        }
        return keyword + ": "
                + (keys.size() == 1 && firstMayStandAlone
                        ? keys.values().iterator().next()
                        : "{" + String.join(", ", block()) + "}");
    }

    /** Text that has a line to itself. */
    static String sentence(String text) {
        return PLAIN_SENTENCE.matcher(text).matches() && !Values.NULLS.contains(text) ? text : scalar(text);
    }

    /** A comment cannot escape anything, so whatever could end it, or is not allowed in YAML, becomes a question mark. */
    static String comment(String text) {
        return "# " + UNPRINTABLE.matcher(text).replaceAll("?");
    }

    /** Text that is safe anywhere, inside brackets too. */
    static String scalar(String text) {
        if (PLAIN.matcher(text).matches() && !Values.NULLS.contains(text)) {
            return text;
        }
        StringBuilder quoted = new StringBuilder("\"");
        text.codePoints().forEach(character -> {
            if (character == '"' || character == '\\') {
                quoted.append('\\').appendCodePoint(character);
            } else if ((character >= ' ' && character <= '~') || Character.isLetterOrDigit(character)) {
                quoted.appendCodePoint(character);
            } else {
                quoted.append(String.format(Character.isBmpCodePoint(character) ? "\\u%04x" : "\\U%08x", character));
            }
        });
        return quoted.append('"').toString();
    }

    private static Optional<String> spell(Object value) {
        if (value instanceof Optional<?> optional) {
            return optional.flatMap(Line::spell);
        } else if (value instanceof OptionalLong number) {
            return number.stream().mapToObj(String::valueOf).findFirst();
        } else if (value instanceof List<?> list) {
            List<String> items =
                    list.stream().flatMap(item -> spell(item).stream()).toList();
            return items.size() > 1
                    ? Optional.of("[" + String.join(", ", items) + "]")
                    : items.stream().findFirst();
        } else if (value instanceof Enum<?> constant) {
            return Optional.of(Words.keyword(constant));
        }
        return Optional.of(value instanceof Duration time ? Values.spellTime(time) : scalar(value.toString()));
    }
}
