package epsim.jqwik;

import epsim.core.Finding;
import epsim.core.Frame;
import epsim.core.internal.trace.Trace;
import epsim.formats.internal.text.Printable;
import epsim.reports.internal.story.Story;
import epsim.scenarios.internal.language.Scenario;
import epsim.scenarios.internal.language.write.ScenarioWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The messages of failed assertions. */
final class AssertionMessages {
    private AssertionMessages() {}

    /** The verdict and its stacks, the scenario, the story, and then those lines of {@code advice} that say anything. */
    static String failure(Finding finding, Optional<Scenario> scenario, Trace trace, List<String> advice) {
        List<String> lines = new ArrayList<>();
        lines.add(finding.kind().keyword() + ": " + finding.message());
        lines.add(where("in " + finding.thread(), finding.stack()));
        Stream.of(finding.freedAt().stream(), finding.allocatedAt().stream())
                .flatMap(sites -> sites)
                .forEach(site -> lines.add(where(site.what() + " by " + site.thread(), site.stack())));
        finding.related().forEach(site -> lines.add(where(site.thread() + " " + site.what(), site.stack())));
        lines.add("");
        scenario.ifPresent(
                it -> lines.addAll((ScenarioWriter.write(it) + "\n").lines().toList()));
        lines.addAll(Story.brief(trace));
        lines.add("");
        advice.stream().filter(line -> !line.isEmpty()).forEach(lines::add);
        return lines.stream().map(Printable::of).collect(Collectors.joining("\n"));
    }

    static String story(Trace trace) {
        return String.join("\n", Story.brief(trace));
    }

    static String stepLimit(long seed) {
        return "inconclusive: the run of seed " + seed + " hit the step limit. A loop that waits must use Sim.loop;"
                + " for a run that is just long, raise Options.withStepLimit.";
    }

    private static String where(String who, List<Frame> stack) {
        return "  " + who + stack.stream().map(Frame::function).collect(Collectors.joining(" < ", ": ", ""));
    }
}
