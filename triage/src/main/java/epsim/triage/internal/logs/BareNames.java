package epsim.triage.internal.logs;

import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a stack that someone typed: a name to a line, or several with arrows or commas between them. */
final class BareNames {
    /** Fewer names than this are a remark, not a stack. */
    static final int MIN_FRAMES = 3;

    private static final int LONGEST_LINE = 2000;
    private static final Splitter SEPARATOR =
            Splitter.onPattern("<-|->|=>|,").omitEmptyStrings().trimResults();

    /** Capitals are left out, because a list of macros or environment variables is no stack. */
    private static final Pattern NAME =
            Pattern.compile("(?:[-*] |#?\\d{1,3}+[.):]? )? *+`?(?<name>[a-z_][\\w:~]{2,159}+)(?: ?\\(\\))?`?");

    private static final Pattern FIRST_NAME = Pattern.compile(" *+(?:[<=-][>-] *+)?" + NAME + " *+(?:[<=,-]|$)");

    private BareNames() {}

    /** The names, if the text has nothing else. */
    static List<String> read(String text) {
        if (text.length() > LONGEST_LINE || !FIRST_NAME.matcher(text).lookingAt()) {
            return List.of();
        }
        List<String> names = new ArrayList<>();
        for (String item : SEPARATOR.split(text)) {
            Matcher matcher = NAME.matcher(item);
            if (!matcher.matches() || matcher.group("name").endsWith(":")) {
                return List.of();
            }
            names.add(matcher.group("name"));
        }
        return names;
    }

    /** Whether the names are those of functions rather than a list of words. */
    static boolean areAStack(List<String> names) {
        long compound = names.stream()
                .filter(name -> name.contains("_") || name.contains("::"))
                .count();
        return names.size() >= MIN_FRAMES && compound * 2 > names.size();
    }
}
