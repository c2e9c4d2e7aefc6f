package epsim.upstream.internal.export;

import com.google.common.collect.EnumMultiset;
import com.google.common.collect.Multiset;
import epsim.core.internal.trace.Trace;
import epsim.explore.internal.target.ScenarioTarget;
import epsim.scenarios.internal.language.Scenario;
import epsim.scenarios.internal.language.write.ScenarioWriter;
import epsim.upstream.internal.library.Library;
import epsim.upstream.internal.library.Workshop;
import epsim.upstream.internal.plan.Plan;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Runs applications on one library and in the model, and counts how the two compare. */
final class Conformance {
    /** Damaged memory can make a program hang, so the first try is short. One that load has cut off gets the second. */
    private static final int FIRST_SECONDS = 3;

    static final int SECOND_SECONDS = 60;

    final Multiset<Verdict> verdicts = EnumMultiset.create(Verdict.class);
    final Multiset<KnownDifference> explained = EnumMultiset.create(KnownDifference.class);
    final List<String> differences = new ArrayList<>();

    /** What the programs printed that agreed with the model to their end. */
    final List<String> agreed = new ArrayList<>();

    private final Installation library;
    private final Path folder;
    private int refusals;
    private int inPlannedOrder;

    Conformance(Installation library, Path folder) {
        this.library = library;
        this.folder = folder;
    }

    /** How many had a close refused. */
    int refusals() {
        return refusals;
    }

    /** How many agreed with the very run that they were steered to follow. */
    int inPlannedOrder() {
        return inPlannedOrder;
    }

    /** The library chooses the order, and the model has to find a run like it. */
    void runFreely(List<ScenarioTarget> applications) throws IOException, InterruptedException {
        Batch batch = Batch.compile(applications, library, folder);
        List<String> outputs = batch.play(IntStream.range(0, applications.size()), FIRST_SECONDS);
        for (int index = 0; index < applications.size(); index++) {
            ModelRuns model = new ModelRuns(applications.get(index));
            String output = outputs.get(index);
            Verdict verdict = model.judge(Observation.ofProgram(output));
            if (verdict == Verdict.DIFFERENT && output.contains("timed out")) {
                output = batch.play(IntStream.of(index), SECOND_SECONDS).get(0);
                verdict = model.judge(Observation.ofProgram(output));
            }
            count(verdict, applications.get(index), output, model.made());
        }
    }

    /** The library follows a run of the model. Where it cannot, another run has to be like what it did. */
    void runSteered(List<ScenarioTarget> applications) throws IOException, InterruptedException {
        SteeredBatch batch = SteeredBatch.compile(applications, library, folder);
        Set<String> functions;
        try (Workshop workshop = new Workshop(System.getenv())) {
            functions = Library.find(library.prefix(), workshop).functions();
        }
        for (int index = 0; index < applications.size(); index++) {
            ScenarioTarget application = applications.get(index);
            ModelRuns model = new ModelRuns(application);
            Trace trace = model.first();
            Plan plan = Plan.of(trace, application, functions);
            String output = batch.play(index, plan);
            Verdict verdict = Verdict.of(Observation.ofProgram(output), Observation.ofModel(trace));
            if (verdict != Verdict.DIFFERENT) {
                inPlannedOrder++;
            } else {
                verdict = model.judge(Observation.ofProgram(output));
            }
            // The checker would have seen the memory error.
            count(
                    verdict == Verdict.SURVIVED ? Verdict.DIFFERENT : verdict,
                    application,
                    output + (verdict == Verdict.SAME ? "" : "PLAN\n" + plan.text()),
                    model.made());
        }
    }

    private void count(Verdict verdict, ScenarioTarget application, String output, List<Observation> runs) {
        refusals += output.contains("(Device or resource busy)") ? 1 : 0;
        Scenario scenario = application.resolved();
        Optional<KnownDifference> known = Arrays.stream(KnownDifference.values())
                .filter(difference -> verdict == Verdict.DIFFERENT && difference.explains(output, scenario, runs))
                .findFirst();
        known.ifPresent(explained::add);
        verdicts.add(known.isPresent() ? Verdict.EXPLAINED : verdict);
        if (verdict == Verdict.SAME) {
            agreed.add(output);
        }
        if (verdict == Verdict.DIFFERENT && known.isEmpty()) {
            differences.add(describe(application, output, runs));
        }
    }

    private static String describe(ScenarioTarget application, String output, List<Observation> runs) {
        Trace trace = new ModelRuns(application).first();
        Observation real = Observation.ofProgram(output);
        Observation model = Observation.ofModel(trace);
        List<Observation> alike = real.endingAlike(runs);
        return """
            %s
            The library:
            %s
            It ends as %s. The model's seed 0 ends as %s %s
            Only the library has %s
            Only the model has %s
            Only the library has, against the %d runs that end alike: %s
            """.formatted(
                        ScenarioWriter.write(application.resolved()),
                        output,
                        real.ending(),
                        model.ending(),
                        trace.outcome().findings().stream()
                                .map(finding -> finding.message() + " in "
                                        + finding.stack().stream()
                                                .map(frame -> frame.function())
                                                .toList())
                                .toList(),
                        real.partsMissingFrom(List.of(model)),
                        model.partsMissingFrom(List.of(real)),
                        alike.size(),
                        alike.isEmpty() ? "its ending" : real.partsMissingFrom(alike));
    }
}
