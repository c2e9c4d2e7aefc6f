package epsim.formats.internal.text;

import com.google.common.base.Strings;
import java.util.List;

/** Lines for a terminal. Whatever is added is made {@link Printable}. */
public final class Page {
    public static final int WIDTH = 120;

    private final StringBuilder text = new StringBuilder();

    public void blank() {
        text.append('\n');
    }

    /** A line that is never broken, such as a command. */
    public void line(int indent, String line) {
        text.append((" ".repeat(indent) + Printable.of(line)).stripTrailing()).append('\n');
    }

    /** Prose, broken between words. Later lines are indented a little more. */
    public void paragraph(int indent, String prose) {
        wrap(" ".repeat(indent), indent + 2, prose);
    }

    /** Rows in aligned columns. The last column is broken between words. */
    public void table(int indent, List<List<String>> rows) {
        int last = rows.isEmpty() ? 0 : rows.get(0).size() - 1;
        int[] widths = new int[last];
        for (List<String> row : rows) {
            for (int column = 0; column < last; column++) {
                widths[column] =
                        Math.max(widths[column], Printable.of(row.get(column)).length());
            }
        }
        for (List<String> row : rows) {
            StringBuilder start = new StringBuilder(" ".repeat(indent));
            for (int column = 0; column < last; column++) {
                start.append(Strings.padEnd(Printable.of(row.get(column)), widths[column] + 2, ' '));
            }
            wrap(start.toString(), start.length(), row.get(last));
        }
    }

    private void wrap(String start, int hanging, String prose) {
        String rest = Printable.of(prose);
        String margin = start;
        while (margin.length() + rest.length() > WIDTH) {
            int space = rest.lastIndexOf(' ', WIDTH - margin.length());
            if (space <= 0) {
                break;
            }
            text.append(margin).append(rest, 0, space).append('\n');
            rest = rest.substring(space + 1);
            margin = " ".repeat(hanging);
        }
        text.append((margin + rest).stripTrailing()).append('\n');
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
