package epsim.reports.internal.text;

import com.google.common.base.Strings;
import epsim.core.Finding;
import epsim.formats.internal.text.Page;
import epsim.formats.internal.text.Words;
import epsim.reports.internal.result.Cause;
import epsim.reports.internal.result.CountedFinding;
import epsim.reports.internal.result.Counts;
import epsim.reports.internal.result.Headline;
import epsim.reports.internal.result.Reach;
import epsim.reports.internal.result.ScenarioResult;
import epsim.reports.internal.result.Search;
import epsim.reports.internal.result.Standing;
import epsim.reports.internal.result.Subject;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** The result of one scenario: the counts first, then each cause, and the verdict on the last line. */
public final class TextReport {
    private static final int MOST_VARIANTS = 8;
    private static final int MOST_NAMED = 3;

    private final ScenarioResult result;
    private final Page page = new Page();

    private TextReport(ScenarioResult result) {
        this.result = result;
    }

    public static String of(ScenarioResult result) {
        return of(result, "");
    }

    /** With the story of a run, which is ready to print, between the heading and the causes. */
    public static String of(ScenarioResult result, String story) {
        TextReport top = new TextReport(result);
        top.heading();
        TextReport bottom = new TextReport(result);
        bottom.causes();
        bottom.ending();
        return top.page + (story.isEmpty() ? "" : "\n" + story.stripTrailing() + "\n") + bottom.page;
    }

    /** The last line of a command that ran several scenarios. */
    public static String summary(List<ScenarioResult> results) {
        List<String> failing = results.stream()
                .filter(result -> !result.passed())
                .map(result -> result.subject().name())
                .toList();
        Page page = new Page();
        page.paragraph(
                0,
                (results.size() - failing.size()) + " of " + Words.count(results.size(), "scenario") + " passed."
                        + (failing.isEmpty() ? "" : " Not passed: " + String.join(", ", failing) + "."));
        return page.toString();
    }

    private void heading() {
        Subject subject = result.subject();
        page.paragraph(0, subject.heading());
        page.paragraph(0, (subject.build().isEmpty() ? "" : subject.build() + ", ") + effort());
        if (!(result.search() instanceof Search.Replayed)) {
            page.blank();
            outcomes();
        }
    }

    private String effort() {
        if (result.search() instanceof Search.Replayed replayed) {
            return "replay of " + replayed.what() + ", "
                    + Words.count(replayed.trace().outcome().steps(), "step");
        }
        String time = " in " + seconds(result.elapsed());
        Duration explaining = result.explaining().elapsed();
        if (!result.causes().isEmpty() && !explaining.isZero()) {
            time += " (search " + seconds(result.elapsed().minus(explaining)) + ", explaining " + seconds(explaining)
                    + ")";
        }
        if (result.search() instanceof Search.Sweep sweep) {
            return Words.count(result.counts().runs(), "run") + " from seed " + sweep.firstSeed()
                    + sweep.shard().map(shard -> ", shard " + shard + ",").orElse("") + time;
        }
        return Words.count(result.counts().runs(), "execution") + time;
    }

    private static String seconds(Duration time) {
        return String.format(Locale.ROOT, "%.1f s", time.toMillis() / 1000.0);
    }

    private void outcomes() {
        Counts counts = result.counts();
        long exited =
                counts.exits().values().stream().mapToLong(Long::longValue).sum();
        row(counts.clean() - exited, "clean");
        counts.exits().forEach((reason, runs) -> row(runs, "ended with no finding: " + reason));
        if (counts.inconclusive() > 0) {
            row(counts.inconclusive(), "inconclusive: stopped at the step limit");
        }
        causeRows(false);
        if (result.causes().stream()
                        .filter(cause -> !cause.onlyWithFixes())
                        .mapToLong(Cause::count)
                        .sum()
                > counts.failed()) {
            page.line(2, "Some of the " + Words.count(counts.failed(), "failed run") + " had several findings.");
        }
        result.withFixes().ifPresent(search -> {
            page.blank();
            page.paragraph(0, CauseWords.of(search));
            causeRows(true);
        });
    }

    private void causeRows(boolean onlyWithFixes) {
        for (int index = 0; index < result.causes().size(); index++) {
            Cause cause = result.causes().get(index);
            if (cause.onlyWithFixes() == onlyWithFixes) {
                row(cause.count(), "cause " + (index + 1) + label(cause));
                variants(cause.findings());
            }
        }
    }

    private static String label(Cause cause) {
        return CauseWords.standing(cause).map(words -> " (" + words + ")").orElse("");
    }

    private void variants(List<CountedFinding> findings) {
        for (CountedFinding counted : findings.subList(0, Math.min(findings.size(), MOST_VARIANTS))) {
            Finding finding = counted.finding();
            String start =
                    "  " + padded(counted.count()) + "  " + finding.kind().keyword();
            String seed =
                    counted.seed().isPresent() ? " (seed " + counted.seed().getAsLong() + ")" : "";
            int room = Page.WIDTH - start.length() - seed.length() - "     in ".length();
            page.line(
                    4,
                    start + (finding.stack().isEmpty() ? "" : " in " + StackText.chain(finding.stack(), room)) + seed);
            String particulars = Headline.particulars(finding.signature());
            if (!particulars.isEmpty()) {
                page.paragraph(8 + padded(counted.count()).length(), particulars.strip());
            }
        }
        if (findings.size() > MOST_VARIANTS) {
            List<CountedFinding> rest = findings.subList(MOST_VARIANTS, findings.size());
            page.line(
                    6,
                    padded(rest.stream().mapToLong(CountedFinding::count).sum()) + "  in "
                            + Words.count(rest.size(), "more place") + "; --json and --html list them all");
        }
    }

    private void row(long runs, String outcome) {
        page.table(2, List.of(List.of(padded(runs), outcome)));
    }

    private String padded(long runs) {
        return Strings.padStart(
                Words.number(runs), Words.number(result.counts().runs()).length(), ' ');
    }

    private void causes() {
        boolean replayed = result.search() instanceof Search.Replayed;
        for (int index = 0; index < result.causes().size(); index++) {
            Cause cause = result.causes().get(index);
            page.blank();
            page.paragraph(
                    0,
                    (replayed
                                    ? "Finding: "
                                    : "Cause " + (index + 1)
                                            + (result.gate().isPresent() || cause.standing() == Standing.UNDECIDED
                                                    ? label(cause)
                                                    : "")
                                            + ": ")
                            + cause.headline()
                            + (cause.findings().size() > 1
                                    ? ", and " + Words.count(cause.findings().size() - 1, "other way") + " to fail"
                                    : ""));
            new CauseText(page).print(cause);
        }
    }

    private void ending() {
        page.blank();
        result.reach().ifPresent(this::reach);
        ScopeText.of(result).forEach(sentence -> page.paragraph(0, sentence));
        result.unmetExpectations().forEach(unmet -> page.paragraph(0, "Expected, and not seen: " + unmet + "."));
        result.explaining()
                .notSeenInTime()
                .forEach(unseen -> page.paragraph(0, "Expected, and not seen in the time: " + unseen + "."));
        page.paragraph(0, VerdictText.of(result));
    }

    private void reach(Reach reach) {
        page.paragraph(
                0,
                "Reached " + (reach.exact() ? "" : "about ")
                        + Words.count(reach.distinctSchedules(), "distinct schedule")
                        + reach.functions()
                                .map(functions -> " and "
                                        + (functions.modelled()
                                                - functions.neverReached().size()) + " of "
                                        + Words.count(functions.modelled(), "model function") + ".")
                                .orElse("; model functions not measured."));
        reach.functions().ifPresent(functions -> names("Functions never reached", functions.neverReached()));
        names("Fault points never reached", reach.faultPointsNeverReached());
        names("Fault points that never failed", reach.faultPointsNeverFailed());
    }

    private void names(String what, List<String> names) {
        if (!names.isEmpty()) {
            page.paragraph(2, what + ": " + Words.some(names, MOST_NAMED) + ".");
        }
    }
}
