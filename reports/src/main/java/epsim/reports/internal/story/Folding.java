package epsim.reports.internal.story;

import epsim.core.internal.trace.Trace;
import epsim.reports.internal.story.Row.Weight;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Tells repeated rows once. */
final class Folding {
    private Folding() {}

    /** Folds exact repeats, so that the order of all rows can still be read off. */
    static List<Row> loops(List<Row> rows) {
        List<Row> folded = new ArrayList<>();
        for (Repeat<Row> repeat : repeats(rows)) {
            List<Row> round = repeat.items();
            Row last = round.get(round.size() - 1);
            if (round.size() == 1) {
                folded.add(counted(last, repeat.times()));
            } else {
                folded.addAll(round);
                folded.add(last.withText("(these " + round.size() + " lines, " + repeat.times() + " times in all)"));
            }
        }
        return folded;
    }

    /**
     * Also folds polls and packets that other actors interrupt. Nothing is folded across an essential row, so each
     * count says what happened between two of those.
     */
    static List<Row> routine(List<Row> rows) {
        List<Row> folded = new ArrayList<>();
        Map<String, List<Row>> stretch = new LinkedHashMap<>();
        for (Row row : rows) {
            if (row.weight() == Weight.ESSENTIAL) {
                int times = 1 + takeLeadUp(stretch.getOrDefault(row.actor(), List.of()), row);
                flush(stretch, folded);
                folded.add(counted(row, times));
            } else {
                stretch.computeIfAbsent(row.actor(), actor -> new ArrayList<>()).add(row);
            }
        }
        flush(stretch, folded);
        folded.sort(Comparator.comparingInt(Row::index));
        return folded;
    }

    /** Removes the idle polls just before the one that finds something, and counts them. */
    private static int takeLeadUp(List<Row> before, Row row) {
        int taken = 0;
        while (!before.isEmpty() && before.get(before.size() - 1).text().equals(row.text())) {
            before.remove(before.size() - 1);
            taken++;
        }
        return taken;
    }

    private static void flush(Map<String, List<Row>> stretch, List<Row> folded) {
        stretch.forEach((actor, rows) -> folded.addAll(actor.equals(Trace.DEVICE) ? packets(rows) : polls(rows)));
        stretch.clear();
    }

    private static List<Row> polls(List<Row> rows) {
        return repeats(withinCalls(rows)).stream()
                .flatMap(repeat -> repeat.items().stream().map(row -> counted(row, repeat.times())))
                .toList();
    }

    /** One call handles packets in the order in which they came. */
    private static List<Row> withinCalls(List<Row> rows) {
        List<Row> folded = new ArrayList<>();
        int start = 0;
        for (int end = 1; end <= rows.size(); end++) {
            if (end == rows.size() || !rows.get(end).nested()) {
                folded.addAll(packets(rows.subList(start, end)));
                start = end;
            }
        }
        return folded;
    }

    private static List<Repeat<Row>> repeats(List<Row> rows) {
        return Repeat.in(rows, row -> List.of(row.actor(), row.text(), row.weight()), 2);
    }

    /** Device events come in any order, so equal ones need not be neighbours. */
    private static List<Row> packets(List<Row> rows) {
        return rows.stream()
                .collect(Collectors.groupingBy(Row::text, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(alike -> counted(alike.get(0), alike.size()))
                .toList();
    }

    private static Row counted(Row row, int times) {
        return times == 1 ? row : row.withText(row.text() + " (" + times + " times)");
    }
}
