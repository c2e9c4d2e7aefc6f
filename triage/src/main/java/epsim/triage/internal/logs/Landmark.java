package epsim.triage.internal.logs;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A pattern with a cheap test for where it can start. {@link Matcher#find} enters the pattern at every character,
 * which would be most of the time spent on a large log.
 */
record Landmark(Pattern pattern, Start start) {
    /** True wherever the pattern matches, and seldom elsewhere. */
    interface Start {
        boolean isAt(String text, int index);
    }

    /** The first match from {@code from} on. */
    Optional<Matcher> find(String text, int from) {
        Matcher matcher = null;
        for (int index = from; index < text.length(); index++) {
            if (start.isAt(text, index)) {
                matcher = matcher == null ? pattern.matcher(text).useTransparentBounds(true) : matcher;
                if (matcher.region(index, text.length()).lookingAt()) {
                    return Optional.of(matcher);
                }
            }
        }
        return Optional.empty();
    }

    static boolean isDigit(String text, int index) {
        return index >= 0 && index < text.length() && text.charAt(index) >= '0' && text.charAt(index) <= '9';
    }
}
