package epsim.formats.internal.text;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;

/** The small phrases that all reports share. */
public final class Words {
    private Words() {}

    /** How a constant is spelt on the command line and in files: {@code all-seeds}. */
    public static String keyword(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** The one of {@code allowed} that has this {@link #keyword}, in any letter case. */
    public static <E extends Enum<E>> Optional<E> constant(String keyword, Collection<E> allowed) {
        return allowed.stream()
                .filter(each -> keyword(each).equalsIgnoreCase(keyword))
                .findFirst();
    }

    /** "any, asan, glibc". */
    public static String keywords(Collection<? extends Enum<?>> constants) {
        return constants.stream().map(Words::keyword).collect(Collectors.joining(", "));
    }

    /** "20,000". */
    public static String number(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    /** "1 run", "20,000 runs". */
    public static String count(long number, String noun) {
        return number(number) + " " + noun + (number == 1 ? "" : noun.endsWith("x") ? "es" : "s");
    }

    /** "a, b, c and 6 more". */
    public static String some(List<String> items, int most) {
        return items.size() <= most
                ? String.join(", ", items)
                : String.join(", ", items.subList(0, most)) + " and " + (items.size() - most) + " more";
    }
}
