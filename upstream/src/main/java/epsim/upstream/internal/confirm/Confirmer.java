package epsim.upstream.internal.confirm;

import com.google.common.base.Stopwatch;
import epsim.core.Finding;
import epsim.core.internal.trace.Trace;
import epsim.explore.internal.causes.Explainer;
import epsim.explore.internal.replay.Replays;
import epsim.explore.internal.saved.Archive;
import epsim.explore.internal.saved.SavedFailure;
import epsim.explore.internal.sweep.Budget;
import epsim.explore.internal.target.ScenarioTarget;
import epsim.explore.internal.workers.Workers;
import epsim.formats.internal.files.BadInputException;
import epsim.formats.internal.text.Words;
import epsim.reports.internal.result.CountedFinding;
import epsim.reports.internal.result.ScenarioResult;
import epsim.reports.internal.result.Search;
import epsim.scenarios.internal.language.Steps;
import epsim.upstream.internal.confirm.Confirmation.Checked;
import epsim.upstream.internal.confirm.Confirmation.Sighting;
import epsim.upstream.internal.confirm.Witnesses.Witness;
import epsim.upstream.internal.export.Export;
import epsim.upstream.internal.library.Library;
import epsim.upstream.internal.library.SteeredProgram;
import epsim.upstream.internal.library.Workshop;
import epsim.upstream.internal.plan.Plan;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Holds one scenario's runs in the model against the real library. */
public final class Confirmer {
    /** The models whose provider the program really runs. */
    private static final List<String> PROVIDERS = List.of("efa", "rxm", "tcp");

    private static final int SAMPLED_SEEDS = 8;

    private final ScenarioTarget target;
    private final Library library;
    private final Workers workers;
    private final Duration time;
    private final Export export;
    private final SteeredProgram program;
    private final Witnesses witnesses;
    private final Stopwatch whole = Stopwatch.createStarted();
    private final Stopwatch onLibrary = Stopwatch.createUnstarted();

    /** Builds the program. No run on the library starts once runs have taken {@code time}. */
    public Confirmer(ScenarioTarget target, Library library, Workshop workshop, Workers workers, Duration time) {
        this.target = target;
        this.library = library;
        this.workers = workers;
        this.time = time;
        export = new Export(target);
        program = new SteeredProgram(export, library, workshop);
        Set<String> armed = Steps.faultPoints(target.resolved().faults())
                .filter(export::injects)
                .collect(Collectors.toSet());
        witnesses = new Witnesses(workers, armed);
    }

    /** Throws {@link BadInputException} unless the real provider of that model can be run. */
    public static void requireRunnable(String provider) {
        if (!PROVIDERS.contains(provider)) {
            throw new BadInputException("confirm cannot run the real " + provider + ". It runs libfabric's "
                    + String.join(", ", PROVIDERS) + ".");
        }
    }

    public Confirmation ofScenario() {
        return ofSweep(List.of());
    }

    /** If the saved run does not fail in this release of the model, its order is the first of the sample. */
    public Confirmation ofSaved(SavedFailure saved, Path file) {
        ScenarioResult replayed = new Replays(workers, Archive.none()).saved(target, saved, file);
        Trace trace = ((Search.Replayed) replayed.search()).trace();
        return replayed.causes().isEmpty() ? ofSweep(List.of(Plan.of(trace, witnesses.armed()))) : ofFailing(replayed);
    }

    private Confirmation ofSweep(List<Plan> first) {
        ScenarioResult model = new Explainer(workers, Archive.none()).sweep(target, Budget.of(target.seeds()));
        return model.causes().isEmpty() ? ofClean(model, first) : ofFailing(model);
    }

    private Confirmation ofFailing(ScenarioResult model) {
        Map<Finding.Signature, List<Witness>> others = witnesses.failing(target, target.seeds());
        List<List<Witness>> wanted = model.findings().stream()
                .filter(counted -> Sameness.isObservable(counted.finding()))
                .map(counted -> witnessesOf(counted, others, model.search() instanceof Search.Replayed))
                .toList();
        List<Witness> known = Stream.concat(wanted.stream(), others.values().stream())
                .flatMap(List::stream)
                .toList();
        Trials trials = new Trials(program, library, known);
        onLibrary.start();
        int rounds = library.functions().isEmpty()
                ? 1
                : wanted.stream().mapToInt(List::size).max().orElse(0);
        for (int round = 0; round < rounds; round++) {
            playRound(round, wanted, trials);
        }
        return conclusion(model, trials);
    }

    /** A saved failure's own run comes first. A sweep's example is one of the others as a rule, so it comes last. */
    private List<Witness> witnessesOf(
            CountedFinding counted, Map<Finding.Signature, List<Witness>> others, boolean saved) {
        List<Witness> all = new ArrayList<>(others.getOrDefault(counted.signature(), List.of()));
        all.add(saved ? 0 : all.size(), witnesses.of(counted.finding(), counted.trace()));
        return all;
    }

    /** Each finding gets its turn, so that one which cannot be reproduced does not use up the time. */
    private void playRound(int round, List<List<Witness>> wanted, Trials trials) {
        List<Witness> followed = new ArrayList<>();
        for (List<Witness> ofFinding : wanted) {
            if (round < ofFinding.size()
                    && !trials.isConfirmed(ofFinding.get(round))
                    && (trials.runs() == 0 || hasTime())) {
                Witness witness = witnesses.simplified(target, ofFinding.get(round));
                trials.follow(witness);
                followed.add(witness);
            }
        }
        followed.forEach(witness -> trials.searchNear(witness, this::hasTime));
    }

    /** The orders in which the scenario's own release fails say most about a later one, so they are in the sample. */
    private Confirmation ofClean(ScenarioResult model, List<Plan> first) {
        if (model.isInconclusive()) {
            throw new NoVerdictException("some of the model's runs were cut short. See 'epsim run' of the scenario.");
        }
        List<Plan> plans = new ArrayList<>(first);
        target.asWrittenIfOther()
                .ifPresent(written -> witnesses
                        .failing(written, written.seeds())
                        .values()
                        .forEach(all -> plans.add(
                                witnesses.simplified(written, all.get(0)).plan())));
        for (int seed = 1; seed <= SAMPLED_SEEDS; seed++) {
            plans.add(witnesses.ofSeed(target, seed));
        }
        Trials trials = new Trials(program, library, List.of());
        onLibrary.start();
        for (Plan plan : plans) {
            if (trials.runs() == 0 || (hasTime() && trials.unmatched().isEmpty())) {
                trials.sample(plan);
            }
        }
        if (trials.unmatched().isEmpty() && trials.cutShort() > 0) {
            throw new NoVerdictException(cutShort(trials) + " Try the program of 'epsim export' to see why.");
        }
        return conclusion(model, trials);
    }

    private boolean hasTime() {
        return onLibrary.elapsed().compareTo(time) < 0;
    }

    private Confirmation conclusion(ScenarioResult model, Trials trials) {
        List<Checked> findings = model.findings().stream()
                .map(counted -> new Checked(counted.finding(), trials.sightingOf(counted.signature())))
                .toList();
        List<List<Checked>> causes = model.causes().stream()
                .map(cause -> findings.stream()
                        .filter(checked -> cause.findings().stream()
                                .anyMatch(counted -> counted.signature()
                                        .equals(checked.finding().signature())))
                        .toList())
                .toList();
        List<String> notes = notes(findings, trials);
        List<Sighting> differences = new ArrayList<>();
        for (Sighting sighting : trials.unmatched()) {
            if (mayBeOneOf(findings, sighting)) {
                notes.add("The library failed (" + sighting.failure().kind().keyword() + ": "
                        + sighting.failure().message() + "), but that cannot be compared with the model's findings.");
            } else {
                differences.add(sighting);
            }
        }
        return new Confirmation(
                target.subject(),
                library,
                model,
                causes,
                differences,
                trials.runs(),
                notes,
                export.steeredProgram(),
                whole.elapsed());
    }

    /** Whether the failure is unmatched only for want of the means to compare it. */
    private boolean mayBeOneOf(List<Checked> findings, Sighting sighting) {
        return findings.stream()
                .map(Checked::finding)
                .anyMatch(finding -> finding.kind() == sighting.failure().kind()
                        && (library.functions().isEmpty() || !Sameness.isObservable(finding)));
    }

    private List<String> notes(List<Checked> findings, Trials trials) {
        List<String> notes = new ArrayList<>(export.limits());
        boolean open = findings.stream().anyMatch(checked -> checked.real().isEmpty());
        if (library.functions().isEmpty()) {
            notes.add(library.file() + " has no symbol table, so stacks cannot be compared. Name a build that is"
                    + " not stripped with --libfabric; conda-forge's are not.");
        }
        findings.stream()
                .map(Checked::finding)
                .filter(finding -> !Sameness.isObservable(finding))
                .map(finding -> "This " + finding.kind().keyword() + " finding is of a sort that confirm cannot see.")
                .distinct()
                .forEach(notes::add);
        if (trials.cutShort() > 0) {
            notes.add(cutShort(trials));
        }
        if (trials.strayed() > 0 && (open || findings.isEmpty())) {
            notes.add("In " + Words.count(trials.strayed(), "run")
                    + " the library could not make every move of the model.");
        }
        if (!hasTime() && (open || findings.isEmpty())) {
            notes.add("The time ran out. A longer --time tries more schedules.");
        }
        return notes;
    }

    private static String cutShort(Trials trials) {
        return Words.count(trials.cutShort(), "run") + " on the library ended without a result.";
    }
}
