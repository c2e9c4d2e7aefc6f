package epsim.cli.internal;

import epsim.explore.internal.sweep.Budget;
import epsim.formats.internal.text.Words;
import epsim.scenarios.internal.language.Values;
import java.time.Duration;
import java.util.EnumSet;
import java.util.Set;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads the values of options, and says what is allowed when one is wrong. */
final class Converters {
    private Converters() {}

    /** Digits, which may be grouped as reports print them: {@code 20,000} or {@code 20_000}. */
    private static long number(String text, long min, long max) {
        if (text.matches("\\d{1,18}|\\d{1,3}([,_]\\d{3}){1,5}")) {
            long number = Long.parseLong(text.replaceAll("[,_]", ""));
            if (number >= min && number <= max) {
                return number;
            }
        }
        throw new TypeConversionException(
                "'" + text + "' is not a whole number from " + min + " to " + Words.number(max));
    }

    /** Reads a constant as {@link Words#keyword} spells it, in any letter case. */
    static <E extends Enum<E>> ITypeConverter<E> keyword(Class<E> type) {
        Set<E> allowed = EnumSet.allOf(type);
        return text -> Words.constant(text, allowed)
                .orElseThrow(
                        () -> new TypeConversionException("'" + text + "' is not one of " + Words.keywords(allowed)));
    }

    static final class Seed implements ITypeConverter<Long> {
        @Override
        public Long convert(String text) {
            return number(text, 0, 2 * Budget.LIMIT);
        }
    }

    static final class FirstSeed implements ITypeConverter<Long> {
        @Override
        public Long convert(String text) {
            return number(text, 0, Budget.LIMIT);
        }
    }

    static final class Seeds implements ITypeConverter<Long> {
        @Override
        public Long convert(String text) {
            return number(text, 1, Budget.LIMIT);
        }
    }

    static final class Positive implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            return (int) number(text, 1, Integer.MAX_VALUE);
        }
    }

    static final class NotNegative implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            return (int) number(text, 0, Integer.MAX_VALUE);
        }
    }

    static final class Jobs implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            return (int) number(text, 1, 1024);
        }
    }

    /** A time as in a scenario. As with {@code timeout} and {@code sleep}, a bare number is seconds and {@code m} minutes. */
    static final class Time implements ITypeConverter<Duration> {
        @Override
        public Duration convert(String text) {
            return Values.time(text)
                    .or(() -> Values.time(text + "s").filter(unused -> text.matches("[\\d.]+")))
                    .or(() -> Values.time(text + "in"))
                    .filter(time -> time.toMillis() > 0)
                    .orElseThrow(() -> new TypeConversionException(
                            "'" + text + "' is not a time of 1ms or more, such as 500ms, 30s, 10m or 2h"));
        }
    }
}
