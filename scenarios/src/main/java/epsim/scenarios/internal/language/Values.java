package epsim.scenarios.internal.language;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import epsim.formats.internal.text.Spelling;
import epsim.models.Parameter;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.text.Normalizer;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The spellings of numbers, sizes, times, words and names. */
public final class Values {
    private static final String WORD = "[\\p{L}\\p{N}_][\\p{L}\\p{M}\\p{N}_-]{0," + (Limits.NAME_LENGTH - 1) + "}";
    private static final Pattern NEW_NAME = Pattern.compile(WORD);
    private static final Pattern REFERENCE =
            Pattern.compile("(?:(" + WORD + ")(?:\\[(\\d{1,9}|\\*)])?\\.)?(" + WORD + ")");
    private static final Pattern NUMBER = Pattern.compile("([-+]?\\d[\\d_]{0,30})|0x(\\p{XDigit}{1,30})");
    private static final Pattern QUANTITY = Pattern.compile("(\\d[\\d_]{0,30}(?:\\.\\d{1,30})?)\\h*(\\p{L}*)");
    private static final Pattern SIZE_UNIT = Pattern.compile("([kmg])(?:i|b|ib)?|b?|bytes?");
    private static final ImmutableList<String> SIZE_UNITS = ImmutableList.of("", "KiB", "MiB", "GiB");
    private static final ImmutableMap<String, Long> NANOSECONDS = ImmutableMap.of(
            "h",
            3_600_000_000_000L,
            "min",
            60_000_000_000L,
            "s",
            1_000_000_000L,
            "ms",
            1_000_000L,
            "us",
            1000L,
            "ns",
            1L);
    private static final ImmutableMap<String, Boolean> FLAGS =
            ImmutableMap.of("true", true, "false", false, "yes", true, "no", false, "on", true, "off", false);

    public static final ImmutableSet<String> NULLS = ImmutableSet.of("", "~", "null", "Null", "NULL");

    private Values() {}

    /** The value of each parameter that is given or has a default, in the order of {@code parameters}. */
    public static ImmutableMap<String, String> withDefaults(List<Parameter> parameters, Map<String, String> given) {
        ImmutableMap.Builder<String, String> all = ImmutableMap.builder();
        for (Parameter parameter : parameters) {
            Optional.ofNullable(given.get(parameter.name()))
                    .or(parameter::defaultValue)
                    .ifPresent(text -> all.put(parameter.name(), text));
        }
        return all.buildOrThrow();
    }

    /**
     * Reads {@code text} as a Long, Duration, Boolean, String or {@link Name}, whichever its type has.
     *
     * @param error makes the exception for a problem, at the place of the text
     */
    public static Object parse(Parameter parameter, String text, Function<String, ScenarioException> error) {
        Parameter.Type type = parameter.type();
        return tryParse(type, text)
                .orElseThrow(() -> error.apply(
                        type instanceof Parameter.OneOf choice
                                ? unknown(parameter.name(), text, choice.words())
                                : "'" + parameter.name() + "' must be " + describe(type) + ", but is " + quote(text)
                                        + "."));
    }

    public static String describe(Parameter.Type type) {
        if (type instanceof Parameter.Count count) {
            return "a whole number from " + count.min()
                    + (count.max() == Long.MAX_VALUE ? " up" : " to " + count.max());
        } else if (type instanceof Parameter.Size size) {
            return "a size from " + spellSize(size.min()) + " to " + spellSize(size.max()) + ", such as 4096 or 256KiB";
        } else if (type instanceof Parameter.Time) {
            return "a time with its unit, such as 500us, 10ms or 2s, of at most " + Limits.TIME.toHours() + " hours";
        } else if (type instanceof Parameter.Flag) {
            return "true or false";
        } else if (type instanceof Parameter.OneOf choice) {
            return "one of " + String.join(", ", choice.words());
        } else if (type instanceof Parameter.Defines) {
            return "a name of at most " + Limits.NAME_LENGTH + " letters, digits, '-' and '_'";
        }
        return type instanceof Parameter.Uses ? "a name such as ep or sender[0].ep" : "some text";
    }

    /** Reads a time with its unit, such as {@code 1.5ms}. */
    public static Optional<Duration> time(String text) {
        return quantity(text.strip().toLowerCase(Locale.ROOT), Values::nanosecondsPer)
                .flatMap(value -> within(value, 0, Long.MAX_VALUE))
                .map(Duration::ofNanos);
    }

    public static String spellSize(long bytes) {
        int unit = bytes == 0 ? 0 : Math.min(Long.numberOfTrailingZeros(bytes) / 10, SIZE_UNITS.size() - 1);
        return (bytes >> (10 * unit)) + SIZE_UNITS.get(unit);
    }

    public static String spellTime(Duration time) {
        long nanoseconds = time.toNanos();
        if (nanoseconds == 0) {
            return "0s";
        }
        return NANOSECONDS.entrySet().stream()
                .filter(unit -> nanoseconds % unit.getValue() == 0)
                .map(unit -> nanoseconds / unit.getValue() + unit.getKey())
                .findFirst()
                .orElseThrow();
    }

    /** The error for a word that is none of {@code valid}, with the nearest of them. */
    public static String unknown(String what, String word, Collection<String> valid) {
        return "unknown " + what + " " + quote(word) + ". " + Spelling.hint(word, valid);
    }

    /** A piece of the file, made fit for one line of a terminal. */
    public static String quote(String text) {
        return "'" + Ascii.truncate(text, 80, "...").replaceAll("[\\p{Cc}\\p{Cf}]", "?") + "'";
    }

    private static Optional<?> tryParse(Parameter.Type type, String text) {
        String lower = text.strip().toLowerCase(Locale.ROOT);
        if (type instanceof Parameter.Count count) {
            return number(lower).flatMap(value -> within(value, count.min(), count.max()));
        } else if (type instanceof Parameter.Size size) {
            return quantity(lower, Values::bytesPer).flatMap(value -> within(value, size.min(), size.max()));
        } else if (type instanceof Parameter.Time) {
            return time(lower.equals("0") ? "0s" : lower).filter(time -> time.compareTo(Limits.TIME) <= 0);
        } else if (type instanceof Parameter.Flag) {
            return Optional.ofNullable(FLAGS.get(lower));
        } else if (type instanceof Parameter.OneOf choice) {
            return choice.words().stream().filter(lower::equalsIgnoreCase).findFirst();
        } else if (type instanceof Parameter.Defines) {
            return Optional.of(composed(text)).filter(NEW_NAME.asMatchPredicate());
        }
        return type instanceof Parameter.Uses ? reference(composed(text)) : Optional.of(text);
    }

    /** Systems differ in whether they store an accented letter as one character or two. */
    public static String composed(String name) {
        return Normalizer.isNormalized(name, Normalizer.Form.NFC)
                ? name
                : Normalizer.normalize(name, Normalizer.Form.NFC);
    }

    private static Optional<Name> reference(String text) {
        Matcher parts = REFERENCE.matcher(text);
        if (!parts.matches()) {
            return Optional.empty();
        }
        if (parts.group(1) == null) {
            return Optional.of(Name.of(text));
        }
        String index = parts.group(2);
        int copy = index == null
                ? Name.Owner.ONLY_COPY
                : index.equals("*") ? Name.Owner.EVERY_COPY : Integer.parseInt(index);
        return Optional.of(Name.in(parts.group(1), copy, parts.group(3)));
    }

    private static Optional<BigInteger> number(String text) {
        Matcher parts = NUMBER.matcher(text);
        if (!parts.matches()) {
            return Optional.empty();
        }
        return Optional.of(
                parts.group(1) == null ? new BigInteger(parts.group(2), 16) : new BigInteger(text.replace("_", "")));
    }

    private static Optional<BigInteger> quantity(String text, Function<String, Optional<Long>> units) {
        Matcher parts = QUANTITY.matcher(text);
        if (!parts.matches()) {
            return Optional.empty();
        }
        return units.apply(parts.group(2))
                .map(unit -> new BigDecimal(parts.group(1).replace("_", "")).multiply(BigDecimal.valueOf(unit)))
                .filter(value -> value.stripTrailingZeros().scale() <= 0)
                .map(BigDecimal::toBigInteger);
    }

    private static Optional<Long> bytesPer(String unit) {
        Matcher parts = SIZE_UNIT.matcher(unit);
        if (!parts.matches()) {
            return Optional.empty();
        }
        return Optional.of(parts.group(1) == null ? 1 : 1L << (10 * ("kmg".indexOf(parts.group(1)) + 1)));
    }

    private static Optional<Long> nanosecondsPer(String unit) {
        return Optional.ofNullable(NANOSECONDS.get(unit.replaceAll("[\u00b5\u03bc]", "u")));
    }

    private static Optional<Long> within(BigInteger value, long min, long max) {
        return Optional.of(value)
                .filter(it -> it.bitLength() < Long.SIZE)
                .map(BigInteger::longValue)
                .filter(it -> min <= it && it <= max);
    }
}
