package epsim.reports.internal.story;

import epsim.core.internal.trace.Trace;
import epsim.formats.internal.text.Printable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Lays rows out under their actors. Only one actor acts in a row, so its text may run on under the columns to its
 * right, and the columns can be narrow.
 */
final class Columns {
    private static final int WIDTH = 120;
    private static final int MOST_COLUMNS = 6;
    private static final int WIDEST_COLUMN = 16;
    private static final int DEEPEST_INDENT = 60;
    private static final String OTHERS = "others";

    private final List<String> actors;
    private final List<String> titles = new ArrayList<>();
    private final int stepWidth;
    private final int columnWidth;

    Columns(List<Row> rows) {
        actors = actorsWithColumns(rows);
        actors.forEach(actor -> titles.add(Printable.of(actor)));
        if (rows.stream().anyMatch(row -> !actors.contains(row.actor()))) {
            titles.add(OTHERS);
        }
        int lastStep = rows.stream().mapToInt(Row::step).max().orElse(0);
        stepWidth = Math.max("step".length(), String.valueOf(lastStep).length());
        int widestTitle = titles.stream().mapToInt(Printable::width).max().orElse(0);
        int room = Math.min(WIDEST_COLUMN, DEEPEST_INDENT / Math.max(1, titles.size() - 1));
        columnWidth = Math.min(room, Math.max(widestTitle + 2, 8));
    }

    String header() {
        StringBuilder line = new StringBuilder(gutter("step"));
        for (String title : titles) {
            String fitted = shortened(title);
            line.append(fitted).append(" ".repeat(columnWidth - Printable.width(fitted)));
        }
        return line.toString().stripTrailing();
    }

    /** One line, or several if the text must wrap. */
    List<String> lines(Row row) {
        int column = actors.indexOf(row.actor());
        String text = Printable.of(column < 0 ? row.actor() + ": " + row.text() : row.text());
        String indent = ("|" + " ".repeat(columnWidth - 1)).repeat(column < 0 ? actors.size() : column)
                + (row.nested() ? "  " : "");
        List<String> lines = new ArrayList<>();
        String margin = gutter(String.valueOf(row.step())) + indent;
        do {
            String part = firstLine(text, WIDTH - margin.length());
            lines.add((margin + part).stripTrailing());
            text = text.substring(part.length()).stripLeading();
            margin = gutter("") + indent + "    ";
        } while (!text.isEmpty());
        return lines;
    }

    /** In order of appearance, the device last. If there are too many, those with the weightiest rows. */
    private static List<String> actorsWithColumns(List<Row> rows) {
        Map<String, Row> weightiest = new LinkedHashMap<>();
        Comparator<Row> byWeight = Comparator.comparing(Row::weight).thenComparingInt(Row::index);
        rows.forEach(row -> weightiest.merge(row.actor(), row, (a, b) -> byWeight.compare(a, b) > 0 ? a : b));
        boolean hasDevice = weightiest.remove(Trace.DEVICE) != null;
        int room = MOST_COLUMNS - (hasDevice ? 1 : 0);
        List<String> actors = new ArrayList<>(weightiest.keySet());
        if (actors.size() > room) {
            actors.retainAll(weightiest.values().stream()
                    .sorted(byWeight.reversed())
                    .limit(room - 1)
                    .map(Row::actor)
                    .toList());
        }
        if (hasDevice) {
            actors.add(Trace.DEVICE);
        }
        return actors;
    }

    private String gutter(String step) {
        return " ".repeat(stepWidth - step.length()) + step + "  ";
    }

    /** Keeps the end of a long name, because that is where copies of a thread differ. */
    private String shortened(String title) {
        int room = columnWidth - 1;
        if (Printable.width(title) <= room) {
            return title;
        }
        String reversed = new StringBuilder(title).reverse().toString();
        String end = new StringBuilder(Printable.prefix(reversed, 4)).reverse().toString();
        return Printable.prefix(title, room - 1 - Printable.width(end)) + "~" + end;
    }

    private static String firstLine(String text, int room) {
        String fitting = Printable.prefix(text, room);
        int space = text.lastIndexOf(' ', fitting.length());
        return fitting.length() == text.length() || space <= 0 ? fitting : text.substring(0, space);
    }
}
