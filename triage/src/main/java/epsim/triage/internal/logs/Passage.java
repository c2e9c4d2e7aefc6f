package epsim.triage.internal.logs;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What one author put on one line, without its prefixes. Frames are found anywhere in a passage, so a prefix that is
 * not known here does no harm; those known here matter because they tell authors apart or can split a word.
 */
record Passage(long line, LogAuthor author, String text) {
    private static final String TIMESTAMP = "2\\d{3}-\\d\\d-\\d\\d[T ]\\d\\d:\\d\\d:\\d\\d(?:[.,]\\d{1,9}+)?+Z?+";

    /** Tags distinct enough to be recognised in the middle of a line. */
    private static final Landmark TAG = new Landmark(
            Pattern.compile("(?:\\[[\\w@.-]{1,60}+,(?<rank>\\d{1,9}+)\\](?:<std(?:err|out)>)?+:"
                    + "|\\[(?<host>[A-Za-z][\\w.-]{0,80}+ ?:\\d{1,9}+) {0,6}+(?::\\d{1,9}+ {0,6}+){0,2}+\\]"
                    + "|==(?<process>\\d{1,9}+)=="
                    + "|" + TIMESTAMP
                    + "|--Type <RET> for more, q to quit, c to continue without paging--) ?"),
            Passage::mayStartTag);

    /** Quoting, and the rank labels of srun, mpiexec and torchrun; not Open MPI's frame numbers from 10 on. */
    private static final Pattern LEADING_TAG = Pattern.compile(
            " {0,8}+(?:>(?= |>|#|$)(?! >::)|(?<rank>\\d{1,6}+):(?!\\d\\d)|(?!\\[\\d\\d\\] \\S*[/\\[])\\[(?:rank)?(?<label>\\d{1,6}+)\\]:?+) ?");

    /** A string that gdb shows as a value can hold anything, even a frame or a crash message. */
    private static final Pattern STRING_VALUE = Pattern.compile("(?<=[0-9a-f>=] )(?<!File )\"(?:[^\"\\\\]|\\\\.)*+\"?");

    static List<Passage> split(long line, String raw) {
        String text = raw.indexOf('"') >= 0 && raw.indexOf('=') >= 0
                ? STRING_VALUE.matcher(raw).replaceAll("\"\"")
                : raw;
        List<Passage> passages = new ArrayList<>(1);

        Matcher leading = LEADING_TAG.matcher(text);
        LogAuthor author = LogAuthor.UNKNOWN;
        int start = 0;
        while (true) {
            Matcher tag = TAG.find(text, start).orElse(null);
            int end = tag == null ? text.length() : tag.start();
            while (leading.region(start, end).lookingAt()) {
                author = author.completedBy(new LogAuthor(either(leading, "rank", "label"), ""));
                start = leading.end();
            }
            Passage passage = new Passage(line, author, text.substring(start, end));
            if (tag == null) {
                passages.add(passage);
                return passages;
            }
            LogAuthor next = new LogAuthor(Objects.toString(tag.group("rank"), ""), either(tag, "process", "host"));
            if (!passage.text.isBlank()) {
                passages.add(passage);
            }
            author = next.mayBe(author) ? next.completedBy(author) : next;
            start = tag.end();
        }
    }

    private static boolean mayStartTag(String text, int index) {
        return switch (text.charAt(index)) {
            case '[' -> true;
            case '=' -> Landmark.isDigit(text, index + 2);
            case '-' -> text.startsWith("--T", index);
            case '2' -> text.startsWith("-", index + 4);
            default -> false;
        };
    }

    private static String either(Matcher matcher, String group, String otherGroup) {
        return Objects.toString(matcher.group(group), Objects.toString(matcher.group(otherGroup), ""));
    }
}
