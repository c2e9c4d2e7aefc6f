package epsim.reports.internal.text;

import com.google.common.base.Ascii;
import epsim.formats.internal.text.Words;
import epsim.reports.internal.result.Cause;
import epsim.reports.internal.result.Counts;
import epsim.reports.internal.result.ScenarioResult;
import epsim.reports.internal.result.Search;
import epsim.reports.internal.result.Subject;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The verdict in a sentence or two, with what it does not cover. */
public final class VerdictText {
    private VerdictText() {}

    public static String of(ScenarioResult result) {
        String verdict = switch (result.status()) {
            case AS_EXPECTED -> passed(result);
            case INCONCLUSIVE -> "INCONCLUSIVE:";
            default -> "FAILED: " + surprises(result) + ".";
        };
        return Stream.of(
                        verdict,
                        doubts(result),
                        cutShort(result.search()).orElse(""),
                        undecided(result),
                        knownAndNew(result))
                .filter(sentence -> !sentence.isEmpty())
                .collect(Collectors.joining(" "));
    }

    /** The words that the verdict opens with, in lower case: "nothing new". */
    public static String keyword(ScenarioResult result) {
        String verdict = of(result);
        return Ascii.toLowerCase(verdict.substring(0, verdict.indexOf(':')));
    }

    /** What a verdict without a finding leaves open. */
    private static String unmodelled(Subject subject) {
        if (subject.provider().isEmpty()) {
            return "";
        }
        return subject.unmodelledFixes() == 0
                ? " This is a model; it leaves out no listed bug of this version."
                : " This version has " + Words.count(subject.unmodelledFixes(), "known bug")
                        + " that the model cannot show: see 'epsim list " + subject.provider() + " --provider-version "
                        + subject.version() + "'.";
    }

    private static String passed(ScenarioResult result) {
        if (result.causes().stream().anyMatch(Cause::expected)) {
            return "AS EXPECTED: it fails as the scenario says it does.";
        }
        if (!result.causes().isEmpty()) {
            return "NOTHING NEW: every failure in "
                    + Words.count(result.counts().runs(), "run") + " is known.";
        }
        Subject subject = result.subject();
        String build = subject.build().isEmpty() ? "" : " on " + subject.build();
        if (result.search() instanceof Search.Proof proof) {
            return "PROVED: no ordering fails" + build + ". Scope: " + String.join("; ", proof.scope()) + "."
                    + unmodelled(subject);
        }
        return "CLEAN: no finding in " + Words.count(result.counts().runs(), "run") + build + "."
                + exits(result.counts()) + unmodelled(subject);
    }

    /** An abort of the library is no finding, but nobody should take such a run for one that reached its end. */
    private static String exits(Counts counts) {
        long early = counts.exits().values().stream().mapToLong(Long::longValue).sum();
        return early == 0 ? "" : " The process ended early in " + Words.count(early, "run") + ", as listed above.";
    }

    private static String surprises(ScenarioResult result) {
        List<String> parts =
                result.surprises().stream().map(Cause::headline).collect(Collectors.toCollection(ArrayList::new));
        if (!result.unmetExpectations().isEmpty()) {
            parts.add(Words.count(result.unmetExpectations().size(), "unmet expectation"));
        }
        return Words.some(parts, 3);
    }

    private static String knownAndNew(ScenarioResult result) {
        return result.gate().isEmpty()
                ? ""
                : "Causes: " + result.toleratedCauses() + " known, "
                        + result.surprises().size() + " new"
                        + (result.undecidedCauses() == 0 ? "." : ", " + result.undecidedCauses() + " undecided.");
    }

    private static String undecided(ScenarioResult result) {
        List<String> parts = new ArrayList<>();
        if (result.undecidedCauses() > 0) {
            parts.add("to judge " + Words.count(result.undecidedCauses(), "cause"));
        }
        if (!result.explaining().notSeenInTime().isEmpty()) {
            parts.add("to look for all that the scenario expects");
        }
        return parts.isEmpty() ? "" : "There was too little time " + String.join(" and ", parts) + ".";
    }

    private static String doubts(ScenarioResult result) {
        long runs = result.inconclusiveRuns();
        return runs == 0 ? "" : Words.count(runs, "run") + " hit the step limit; raise it with --step-limit.";
    }

    private static String searchedAgain(Search.Again again) {
        String runs = Words.count(again.runs(), "run");
        if (!again.found()) {
            return " epsim searched the scenario for the same failure, and did not find it in " + runs
                    + ". That is no pass: sweep or prove the scenario to see whether it is fixed.";
        }
        return " epsim searched the scenario and found the same failure after " + runs
                + (again.guided() ? ", guided by the saved schedule" : "")
                + ". This report shows the new run, and --out DIR saves it.";
    }

    private static String partOf(Search.Proof proof) {
        String finished = proof.finishedPreemptions()
                .map(bound -> " It did make every run with "
                        + (bound == 0 ? "no preemption" : "at most " + Words.count(bound, "preemption"))
                        + ", and none fails.")
                .orElse("");
        return finished
                + (proof.ways().isEmpty() ? "" : " To make it smaller: " + String.join("; ", proof.ways()) + ".");
    }

    private static Optional<String> cutShort(Search search) {
        if (search instanceof Search.Proof proof) {
            return proof.cutShort().map(why -> "The search did not finish: " + why + "." + partOf(proof));
        }
        if (search instanceof Search.Replayed replayed) {
            return replayed.divergence()
                    .map(how -> how
                            + replayed.again().map(VerdictText::searchedAgain).orElse(""));
        }
        if (search instanceof Search.Sweep sweep && sweep.ending() == Search.Ending.FAULT) {
            return Optional.of("A fault in the model or in epsim cut this short.");
        }
        if (search instanceof Search.Sweep sweep && sweep.ending() == Search.Ending.TOO_LITTLE_TIME) {
            return Optional.of("The time was up before the runs could give a verdict; raise --time.");
        }
        return search.wasCutShort() ? Optional.of("The sweep was interrupted.") : Optional.empty();
    }
}
