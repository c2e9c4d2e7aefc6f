package epsim.triage.internal.match;

import epsim.formats.internal.text.Page;
import epsim.formats.internal.text.Words;
import epsim.models.internal.catalogue.UpstreamFix;
import epsim.models.internal.catalogue.Version;
import epsim.reports.internal.result.Remedy;
import epsim.triage.internal.logs.Incident;
import epsim.triage.internal.logs.LoggedStack;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** The answer of triage, for a terminal. */
public final class TriageText {
    private static final int MOST_INCIDENTS = 6;
    private static final int MOST_FRAMES = 8;

    private final Page page = new Page();

    private final String launcher;

    private TriageText(String launcher) {
        this.launcher = launcher;
    }

    /** {@code source} is what to call the log, and {@code launcher} starts the commands. */
    public static String render(String source, Triage triage, String launcher) {
        TriageText text = new TriageText(launcher);
        text.answer(source, triage);
        return text.page.toString();
    }

    private void answer(String source, Triage triage) {
        int stacks = triage.log().stacks().size();
        if (!triage.hasEvidence()) {
            page.paragraph(
                    0,
                    source + ": no stack found. Give the output of a sanitizer, valgrind, gdb, lldb, or the crash"
                            + " handler of UCX, Open MPI or glibc. For a core file or a stuck process, use gdb's \"thread apply all bt\".");
            return;
        }
        long strong = triage.matches().stream().filter(Match::isStrong).count();
        page.paragraph(
                0,
                source + ": " + (stacks > 0 ? Words.count(stacks, "stack") : withoutStack(triage)) + "; "
                        + (strong == 0
                                ? "no known bug matches."
                                : Words.count(strong, "known bug") + (strong == 1 ? " matches." : " match.")));
        if (triage.log().omitted() > 0) {
            page.paragraph(
                    0,
                    "The log has too many different stacks: "
                            + Words.count(triage.log().omitted(), "report")
                            + " in its middle went unread. Split it to have them read.");
        }
        triage.installed().forEach(this::installed);
        triage.mistakes().forEach(this::mistake);
        triage.matches().forEach(match -> match(match, triage.rivalsOf(match)));
        leads(triage.leads());
        List<Incident> unexplained = triage.unexplained();
        if (!unexplained.isEmpty()) {
            page.blank();
            page.line(0, "Not explained:");
            some(unexplained, this::unexplained);
        }
        List<String> commands = triage.namingCommands();
        if (!commands.isEmpty()) {
            page.blank();
            page.paragraph(
                    0,
                    "Some frames have no names. Where the program ran, and with its debug symbols installed, this names them:");
            some(commands, command -> page.line(2, command));
        }
    }

    private static String withoutStack(Triage triage) {
        int assertions = triage.log().remarks().assertions().size();
        return (assertions > 0 ? Words.count(assertions, "failed assertion") : "names of functions") + " but no stack";
    }

    private void installed(Installed installed) {
        page.paragraph(
                0,
                "Leaving out the fixes that are in " + installed.describe()
                        + (installed.line().isPresent()
                                ? ", which line " + installed.line().getAsLong()
                                        + " names. If another release ran, give --provider-version."
                                : "."));
    }

    private void mistake(Mistake mistake) {
        page.blank();
        page.line(
                0, "Probably the application's mistake: rule " + mistake.rule().id() + ", at line " + mistake.line());
        page.paragraph(2, mistake.rule().sign());
        page.paragraph(2, mistake.rule().advice());
    }

    private void leads(List<Lead> leads) {
        if (leads.isEmpty()) {
            return;
        }
        page.blank();
        page.paragraph(
                0, "Leads, which are not matches: upstream fixes near the place of the failure, the likeliest first.");
        for (Lead lead : leads) {
            UpstreamFix fix = lead.fix();
            page.blank();
            page.paragraph(
                    2,
                    fix.commit() + " (" + fix.component() + ", " + Words.keyword(fix.kind()) + "): " + fix.summary());
            List<List<String>> rows = new ArrayList<>();
            rows.add(List.of("Why", "It " + lead.reason()));
            rows.add(List.of(
                    "Fixed in",
                    fix.releases().isEmpty()
                            ? "no release yet"
                            : fix.releases().stream().map(Version::toString).collect(Collectors.joining(" and "))));
            lead.url().ifPresent(url -> rows.add(List.of("Commit", url)));
            page.table(4, rows);
        }
    }

    private void match(Match match, List<Match> rivals) {
        KnownBug bug = match.bug();
        page.blank();
        page.line(
                0,
                (match.isStrong() ? "Strong match: " : "Weak match, which may well be another bug: ") + bug.scenario());
        page.paragraph(2, bug.title());
        if (!rivals.isEmpty()) {
            page.paragraph(
                    2,
                    "The stacks cannot tell this from "
                            + rivals.stream()
                                    .map(rival -> rival.bug().scenario())
                                    .collect(Collectors.joining(" or "))
                            + ", which fails in the same place. It may be either; 'epsim list NAME' says what each needs.");
        }
        page.blank();
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of("Fixed in", fixedIn(bug)));
        for (Remedy.Fix fix : bug.fixes()) {
            rows.add(List.of("Fix", fix.describe() + ": " + fix.summary()));
            fix.commit()
                    .ifPresent(commit ->
                            rows.add(List.of("", "https://github.com/" + bug.repository() + "/commit/" + commit)));
        }
        rows.add(List.of("Reproduce", bug.command(launcher)));
        if (bug.scenarios().size() > 1) {
            rows.add(List.of(
                    "Same cause",
                    String.join(", ", bug.scenarios().subList(1, bug.scenarios().size()))));
        }
        page.table(2, rows);
        page.blank();
        page.line(2, "Frames that the log shares with the simulator, innermost first:");
        some(match.evidence(), this::evidence);
    }

    private static String fixedIn(KnownBug bug) {
        if (!bug.releases().isEmpty()) {
            return String.join(" and ", bug.releases());
        }
        boolean upstream = !bug.fixes().isEmpty()
                && bug.fixes().stream().allMatch(fix -> fix.commit().isPresent());
        return upstream ? "no release yet" : "no release: upstream has no fix";
    }

    private void evidence(Resemblance evidence) {
        page.paragraph(
                2,
                place(evidence.incident()) + ": like the simulator's "
                        + evidence.failure().kind().keyword()
                        + evidence.doubt().map(doubt -> "; " + doubt.reason()).orElse(""));
        List<List<String>> rows = new ArrayList<>();
        for (Resemblance.SharedFrames shared : evidence.stacks()) {
            rows.add(List.of(label(shared.stack(), evidence.incident()), chain(shared.functions())));
        }
        rows.add(List.of("reproduce", evidence.failure().command(launcher)));
        page.table(4, rows);
    }

    private void unexplained(Incident incident) {
        page.paragraph(
                2,
                place(incident) + ": "
                        + chain(Observed.of(incident).stacks().get(0).fromSite()));
    }

    private static String label(LoggedStack stack, Incident incident) {
        return switch (stack.role()) {
            case FREED, ALLOCATED, CREATED -> Words.keyword(stack.role()) + " by";
            case FAILURE, RELATED -> stack.line() == incident.line() ? "stack" : "line " + stack.line();
        };
    }

    private static String place(Incident incident) {
        return "line " + incident.line()
                + (incident.times() > 1 ? ", " + Words.count(incident.times(), "time") : "")
                + " (" + Observed.of(incident).symptom() + ")";
    }

    private static String chain(List<String> functions) {
        String shown = functions.stream().limit(MOST_FRAMES).collect(Collectors.joining(BugIndex.CALLED_BY));
        return functions.size() > MOST_FRAMES ? shown + BugIndex.CALLED_BY + "..." : shown;
    }

    private <T> void some(List<T> items, Consumer<T> print) {
        items.stream().limit(MOST_INCIDENTS).forEach(print);
        if (items.size() > MOST_INCIDENTS) {
            page.line(2, "and " + Words.number(items.size() - MOST_INCIDENTS) + " more; --json has them all");
        }
    }
}
