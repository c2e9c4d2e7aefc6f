package epsim.cli.internal;

import epsim.reports.internal.text.Words;
import epsim.scenarios.internal.sweep.Budget;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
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

    static final class Jobs implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            return (int) number(text, 1, 1024);
        }
    }

    static final class Time implements ITypeConverter<Duration> {
        private static final Pattern FORM = Pattern.compile("(\\d{1,9}(?:\\.\\d{1,3})?) ?(ms|s|m|min|h|)");

        @Override
        public Duration convert(String text) {
            Matcher form = FORM.matcher(text.strip().toLowerCase(Locale.ROOT));
            if (form.matches()) {
                long unit = switch (form.group(2)) {
                    case "ms" -> 1;
                    case "m", "min" -> 60_000;
                    case "h" -> 3_600_000;
                    default -> 1_000;
                };
                long millis = new BigDecimal(form.group(1))
                        .multiply(BigDecimal.valueOf(unit))
                        .longValue();
                if (millis > 0) {
                    return Duration.ofMillis(millis);
                }
            }
            throw new TypeConversionException("'" + text + "' is not a time above zero, such as 500ms, 30s, 10m or 2h");
        }
    }
}
