package epsim.explore.internal.shrink;

import com.google.common.collect.Lists;
import epsim.models.Provider;
import epsim.scenarios.internal.language.Keys;
import epsim.scenarios.internal.language.Kinds;
import epsim.scenarios.internal.language.Name;
import epsim.scenarios.internal.language.Scenario;
import epsim.scenarios.internal.language.Step;
import epsim.scenarios.internal.language.StepKind;
import epsim.scenarios.internal.language.Steps;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The applications that are one edit simpler than a given one, the boldest edits first. No edit undoes another, so
 * shrinking ends. They know no rules of any API, so a result may be invalid or illegal.
 */
public final class Reductions {
    private final StepNames names;
    private final Edits edits;
    private final SimplerSteps simpler;

    public Reductions(Provider provider) {
        names = new StepNames(provider);
        edits = new Edits(names);
        simpler = new SimplerSteps(names);
    }

    /** Each is built only when it is asked for. */
    public List<Supplier<Scenario>> of(Scenario application) {
        List<UnaryOperator<Scenario>> changes = new ArrayList<>();
        List<Step.Definition> definitions = edits.definitions(application);
        List<Step> steps = Edits.stepsOf(application);
        application.threads().forEach(thread -> changes.add(it -> with(it, thread, 1, List.of())));
        Lists.reverse(definitions).forEach(definition -> changes.add(it -> edits.undefine(it, definition.name())));
        application.settings().keySet().forEach(setting -> changes.add(it -> withoutSetting(it, setting)));
        for (int index = steps.size() - 1; index >= 0; index--) {
            int at = index;
            if (names.definedBy(steps.get(at)).findAny().isEmpty()) {
                changes.add(it -> Edits.replace(it, at, List.of()));
            }
        }
        addMerges(definitions, changes);
        application.threads().forEach(thread -> addThreadChanges(thread, changes));
        for (int index = 0; index < steps.size(); index++) {
            int at = index;
            simpler.of(steps.get(at)).forEach(others -> changes.add(it -> Edits.replace(it, at, others)));
            if (isPlain(steps.get(at), StepKind.ENABLE)) {
                changes.add(it -> enabledAtOnce(
                        Edits.replace(it, at, List.of()), steps.get(at).get(Keys.ENDPOINT)));
            }
        }
        return changes.stream()
                .<Supplier<Scenario>>map(change -> () -> edits.tidy(change.apply(application)))
                .toList();
    }

    private void addMerges(List<Step.Definition> definitions, List<UnaryOperator<Scenario>> changes) {

        for (int later = definitions.size() - 1; later > 0; later--) {
            Step.Definition gone = definitions.get(later);
            definitions.subList(0, later).stream()
                    .filter(kept -> kept.kind().equals(gone.kind()) && kept.own() == gone.own())
                    .filter(kept -> kept.own() || !kept.kind().equals(Kinds.OPERATION))
                    .forEach(kept -> changes.add(it -> merged(it, gone.name(), kept.name())));
        }
    }

    private void addThreadChanges(Scenario.ThreadSpec thread, List<UnaryOperator<Scenario>> changes) {
        if (thread.copies() > 1) {
            changes.add(it -> with(it, thread, thread.copies() - 1, thread.steps()));
            return;
        }
        int size = thread.steps().size();
        IntStream.of(size, size - 1, size / 2, 1)
                .filter(count -> count > 0)
                .distinct()
                .forEach(count -> changes.add(it -> movedToSetup(it, thread, count)));
    }

    /** One object does the work of two, and is closed once, where the first would have been. */
    private Scenario merged(Scenario application, String gone, String kept) {
        Scenario without = Edits.rewrite(
                edits.undefine(application, gone),
                step -> isPlain(step, StepKind.CLOSE)
                                && step.get(Keys.OBJECT).simple().equals(gone)
                        ? List.of()
                        : List.of(step));
        return edits.rename(without, name -> Optional.of(name.simple().equals(gone) ? Name.of(kept) : name));
    }

    /** Steps that need not run beside other threads are easier to follow, and leave fewer orderings to search. */
    private Scenario movedToSetup(Scenario application, Scenario.ThreadSpec thread, int count) {
        List<Step> moved = thread.steps().subList(0, count);
        Set<String> made = Steps.flatten(moved).stream()
                .flatMap(names::definedBy)
                .map(Step.Definition::name)
                .collect(Collectors.toSet());
        Scenario changed =
                with(
                                application,
                                thread,
                                1,
                                thread.steps().subList(count, thread.steps().size()))
                        .toBuilder()
                        .setup(Stream.concat(application.setup().stream(), moved.stream())
                                .toList())
                        .build();
        return edits.rename(changed, name -> Optional.of(made.contains(name.simple()) ? Name.of(name.simple()) : name));
    }

    private static Scenario enabledAtOnce(Scenario application, Name endpoint) {
        return Edits.rewrite(
                application,
                step -> List.of(
                        isPlain(step, StepKind.OPEN_ENDPOINT) && step.name().equals(endpoint.simple())
                                ? step.without(Keys.ENABLED)
                                : step));
    }

    /** A call that states its result may be meant to fail, so it is not taken to do its job. */
    private static boolean isPlain(Step step, StepKind kind) {
        return step.kind() == kind && step.result().isEmpty();
    }

    private static Scenario with(Scenario application, Scenario.ThreadSpec thread, int copies, List<Step> steps) {
        return application.toBuilder()
                .threads(application.threads().stream()
                        .map(it -> it.equals(thread) ? new Scenario.ThreadSpec(it.name(), copies, steps) : it)
                        .toList())
                .build();
    }

    private static Scenario withoutSetting(Scenario application, String setting) {
        Map<String, String> settings = new LinkedHashMap<>(application.settings());
        settings.remove(setting);
        return application.toBuilder().settings(settings).build();
    }
}
