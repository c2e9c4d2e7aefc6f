package epsim.reports.internal.story;

import epsim.core.internal.trace.Trace;
import epsim.reports.internal.story.Row.Weight;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Tells a run as lines of at most 120 columns that are safe to print: a column per thread, time running down. */
public final class Story {
    private static final int BRIEF_LINES = 40;

    /** The header, and the line that says what is left out. */
    private static final int FRAME_LINES = 2;

    private Story() {}

    /**
     * Tells the calls, faults and notes, and what bears on the failure. The story of a failure is cut to 40 lines,
     * unless the failure itself needs more.
     */
    public static List<String> brief(Trace trace) {
        List<Row> rows = told(Rows.of(Evidence.in(trace)));
        List<Row> kept = cut(rows, trace);
        List<String> lines = lines(kept);
        if (kept.size() < rows.size()) {
            lines.add("Left out: " + (rows.size() - kept.size())
                    + " lines of calls, notes and packets that matter less. --full-story shows everything.");
        }
        return lines;
    }

    /** Tells every lock, allocation, list operation and switch too. Only exact repeats are folded. */
    public static List<String> full(Trace trace) {
        return lines(Folding.loops(Rows.of(Evidence.in(trace))));
    }

    /** The rows that {@link #brief} tells, out of all the {@code rows} of {@code trace}. */
    public static List<Row> briefRows(List<Row> rows, Trace trace) {
        return cut(told(rows), trace);
    }

    private static List<Row> told(List<Row> rows) {
        return Folding.routine(
                rows.stream().filter(row -> row.weight() != Weight.DETAIL).toList());
    }

    private static List<Row> cut(List<Row> rows, Trace trace) {
        return trace.outcome().isClean() || lines(rows).size() <= BRIEF_LINES ? rows : weightiest(rows);
    }

    /** Adds rows to the essential ones while they fit: the heavier first, and of equal weight the later. */
    private static List<Row> weightiest(List<Row> rows) {
        // Stray packets, and what others did before the failure began, are not worth the room that is left.
        int beginning = rows.stream()
                .filter(row -> row.weight() == Weight.ESSENTIAL)
                .mapToInt(Row::index)
                .min()
                .orElse(0);
        List<Row> kept = new ArrayList<>();
        for (Row row : rows.stream()
                .filter(row -> row.weight() != Weight.TRAFFIC)
                .filter(row -> row.index() >= beginning || row.weight().compareTo(Weight.BYSTANDER) > 0)
                .sorted(Comparator.comparing(Row::weight)
                        .thenComparingInt(Row::index)
                        .reversed())
                .toList()) {
            int position = -Collections.binarySearch(kept, row, Comparator.comparingInt(Row::index)) - 1;
            kept.add(position, row);
            if (row.weight() != Weight.ESSENTIAL && lines(kept).size() - 1 > BRIEF_LINES - FRAME_LINES) {
                kept.remove(row);
                break;
            }
        }
        return withoutOrphans(rows, Set.copyOf(kept));
    }

    /** A row whose call was cut would seem to belong to the call before. */
    private static List<Row> withoutOrphans(List<Row> rows, Set<Row> kept) {
        Map<String, Boolean> isCallKept = new HashMap<>();
        List<Row> told = new ArrayList<>();
        for (Row row : rows) {
            if (!row.nested()) {
                isCallKept.put(row.actor(), kept.contains(row));
            }
            if (kept.contains(row)
                    && (row.weight() == Weight.ESSENTIAL || isCallKept.getOrDefault(row.actor(), true))) {
                told.add(row);
            }
        }
        return told;
    }

    private static List<String> lines(List<Row> rows) {
        Columns columns = new Columns(rows);
        List<String> lines = new ArrayList<>(List.of(columns.header()));
        rows.forEach(row -> lines.addAll(columns.lines(row)));
        return lines;
    }
}
