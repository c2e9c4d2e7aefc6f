package epsim.core.internal.memory.glibc;

import epsim.core.Finding;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How a sequence ended, in words that the simulator and the real thing share.
 *
 * @param begun how many operations were begun, so the last of them is the one that failed
 * @param placement a hash of where each block lies, counted from the first
 */
record Verdict(String ending, long begun, long placement) {
    static final String CLEAN = "clean";
    static final String SEGFAULT = "SIGSEGV";

    private static final Pattern REGION = Pattern.compile("(\\d+)-byte region");
    private static final Pattern PLACE =
            Pattern.compile("(\\d+) bytes? (inside of|after|before|to the right of|to the left of) (\\d+)-byte region");
    private static final Pattern ABORT = Pattern.compile(
            "malloc assertion failure in \\w+|(\\w+\\(\\): |double free or corruption|corrupted (size|double))[^\\n\"]*");

    /** The kind, offset and region size, whichever generation of ASan's wording the text has. */
    static String located(Finding.Kind kind, String text) {
        Matcher region = REGION.matcher(text);
        if (kind == Finding.Kind.DOUBLE_FREE && region.find()) {
            return kind.keyword() + ": " + region.group(1);
        }
        Matcher place = PLACE.matcher(text);
        if (!place.find()) {
            return kind.keyword();
        }
        String side = place.group(2).replace("to the right of", "after").replace("to the left of", "before");
        return kind.keyword() + ": " + place.group(1) + " " + side + " " + place.group(3);
    }

    /** glibc's message, wherever it stands in the text. */
    static String aborted(String text) {
        Matcher message = ABORT.matcher(text);
        return message.find() ? message.group() : text.strip();
    }

    boolean endsLike(Verdict other) {
        return ending.equals(other.ending) && begun == other.begun;
    }
}
