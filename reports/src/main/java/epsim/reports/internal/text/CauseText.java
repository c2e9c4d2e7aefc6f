package epsim.reports.internal.text;

import epsim.core.BrokenInvariant;
import epsim.core.Finding;
import epsim.core.Frame;
import epsim.formats.internal.text.Page;
import epsim.formats.internal.text.Words;
import epsim.reports.internal.result.Cause;
import epsim.reports.internal.result.CountedFinding;
import epsim.reports.internal.result.Headline;
import epsim.reports.internal.result.Remedy;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One cause in full: where it starts, what mends it, and its main findings with their stacks. */
record CauseText(Page page) {
    private static final int MOST_RELATED = 4;

    void print(Cause cause) {
        if (cause.standing().isKnown() && !cause.expected()) {
            // Its stacks would only bury what is new.
            remedy(cause.remedy());
            commands(cause.example());
            return;
        }
        if (cause.onlyWithFixes()) {
            page.paragraph(2, CauseWords.ONLY_WITH_FIXES);
        }
        cause.brokenInvariant().ifPresent(this::invariant);
        remedy(cause.remedy());
        Set<String> shown = new HashSet<>();
        cause.findings().stream()
                .limit(Cause.FINDINGS_IN_FULL)
                .filter(counted -> shown.add(Headline.of(counted.signature())))
                .forEach(counted -> {
                    page.blank();
                    finding(counted.finding());
                    commands(counted);
                });
    }

    private void invariant(BrokenInvariant invariant) {
        page.paragraph(2, "First broken invariant: " + invariant.message());
        page.paragraph(4, where("by " + invariant.thread(), invariant.stack()));
    }

    private void remedy(Remedy remedy) {
        if (remedy instanceof Remedy.Fixed fixed) {
            page.paragraph(2, fixed.describe() + " Gone in a trial of " + Words.count(fixed.runs(), "run") + ".");
            fixed.fixes().forEach(fix -> CauseWords.of(fix).forEach(words -> page.paragraph(4, words)));
            page.line(
                    4,
                    "Switch on: --with-fix "
                            + fixed.fixes().stream().map(Remedy.Fix::id).collect(Collectors.joining(",")));
        } else if (!remedy.describe().isEmpty()) {
            page.paragraph(2, remedy.describe());
        }
    }

    private void finding(Finding finding) {
        page.paragraph(2, finding.kind().keyword() + ": " + finding.message());
        finding.step()
                .filter(step -> concernsTheApplication(finding))
                .ifPresent(step -> page.line(4, "at " + step.location() + ": " + step.text()));
        stack("in " + finding.thread(), finding.stack());
        Stream.concat(finding.freedAt().stream(), finding.allocatedAt().stream())
                .filter(site ->
                        finding.kind() != Finding.Kind.LEAK || !site.stack().equals(finding.stack()))
                .forEach(site -> stack(site.what() + " by " + site.thread(), site.stack()));
        List<Finding.Site> related = finding.related();
        if (related.size() == 1) {
            stack(
                    related.get(0).thread() + " " + related.get(0).what(),
                    related.get(0).stack());
            return;
        }
        related.stream()
                .limit(MOST_RELATED)
                .forEach(site -> page.paragraph(4, where(site.thread() + " " + site.what(), site.stack())));
        if (related.size() > MOST_RELATED) {
            page.line(4, "and " + Words.count(related.size() - MOST_RELATED, "more thread"));
        }
    }

    private static boolean concernsTheApplication(Finding finding) {
        return finding.kind() == Finding.Kind.MISUSE
                || finding.kind() == Finding.Kind.HANG
                || finding.stack().stream().anyMatch(Frame::isApplication);
    }

    private void stack(String heading, List<Frame> stack) {
        page.paragraph(4, heading + (stack.isEmpty() ? "" : ":"));
        StackText.print(page, 6, stack);
    }

    private void commands(CountedFinding counted) {
        if (!counted.replayCommand().isEmpty()) {
            page.line(4, "Replay: " + counted.replayCommand());
        } else {
            counted.seed().ifPresent(seed -> page.line(4, "Seed: " + seed));
        }
        counted.replayFile().ifPresent(file -> page.line(4, "Saved: " + file));
        counted.shrinkCommand().ifPresent(command -> page.line(4, "Not shrunk yet: " + command));
    }

    private static String where(String who, List<Frame> stack) {
        return stack.isEmpty() ? who : who + " in " + StackText.chain(stack, 2 * Page.WIDTH - who.length() - 20);
    }
}
