package epsim.reports.internal.text;

import epsim.formats.internal.text.Words;
import epsim.reports.internal.result.Cause;
import epsim.reports.internal.result.KnownBug;
import epsim.reports.internal.result.Remedy;
import epsim.reports.internal.result.SearchWithFixes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What the terminal and the page both say about known and new causes. */
public final class CauseWords {
    public static final String ONLY_WITH_FIXES = "It came only in the runs with the missing fixes on.";
    private static final int MOST_NAMED = 3;

    private CauseWords() {}

    /** "new", or why the cause is tolerated. Empty if nobody asked, and it is not expected. */
    public static Optional<String> standing(Cause cause) {
        return switch (cause.standing()) {
            case NOT_JUDGED, EXPECTED -> cause.expected() ? Optional.of("expected") : Optional.empty();
            case NEW -> Optional.of("new");
            case UNDECIDED -> Optional.of("undecided");
            case KNOWN_BUG -> Optional.of("known bug");
            case ALLOWED -> Optional.of("allowed");
            case IN_BASELINE -> Optional.of("in the baseline");
        };
    }

    public static String of(SearchWithFixes search) {
        long failed = search.counts().failed();
        return "To look behind the known bugs, " + Words.count(search.counts().runs(), "more run") + " had "
                + Words.count(search.fixes().size(), "missing fix") + " on, and "
                + (failed == 0 ? "none" : Words.number(failed)) + " of them failed.";
    }

    /** What the fix does, and what is known of its bug, a paragraph each. */
    public static List<String> of(Remedy.Fix fix) {
        List<String> paragraphs = new ArrayList<>(List.of(fix.summary()));
        KnownBug bug = fix.bug();
        if (!bug.scenarios().isEmpty()) {
            paragraphs.add("Known bug: " + Words.some(bug.scenarios(), MOST_NAMED) + ". " + evidence(fix));
        }
        bug.avoid().ifPresent(advice -> paragraphs.add("To avoid it: " + advice));
        return paragraphs;
    }

    private static String evidence(Remedy.Fix fix) {
        KnownBug bug = fix.bug();
        if (bug.confirmed().isEmpty()) {
            return fix.commit().isPresent()
                    ? "Upstream's own fix confirms it."
                    : "It is not confirmed on the real library.";
        }
        return (bug.confirmed().equals(bug.scenarios())
                        ? "It is confirmed on the real library"
                        : "The real library confirms " + Words.some(bug.confirmed(), MOST_NAMED))
                + ".";
    }
}
