package epsim.scenarios.internal.language.check;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.models.Parameter;
import epsim.models.Provider;
import epsim.scenarios.internal.language.Key;
import epsim.scenarios.internal.language.Keys;
import epsim.scenarios.internal.language.Kinds;
import epsim.scenarios.internal.language.Limits;
import epsim.scenarios.internal.language.Name;
import epsim.scenarios.internal.language.Origin;
import epsim.scenarios.internal.language.Referent;
import epsim.scenarios.internal.language.Scenario;
import epsim.scenarios.internal.language.ScenarioException;
import epsim.scenarios.internal.language.Step;
import epsim.scenarios.internal.language.StepKind;
import epsim.scenarios.internal.language.Steps;
import epsim.scenarios.internal.language.Values;
import epsim.scenarios.internal.language.Vocabulary;
import java.util.List;
import java.util.Map;

/** Checks what syntax alone does not show: names and their kinds, a provider's own values, and the limits. */
public final class Checker {
    private final Provider provider;
    private final Origin origin;
    private final NameChecker names;
    private final KeyRules rules;

    private Checker(Provider provider, Origin origin, NameChecker names, boolean remote) {
        this.provider = provider;
        this.origin = origin;
        this.names = names;
        rules = new KeyRules(origin, names, remote);
    }

    /** Returns the scenario's names, or throws {@link ScenarioException}. */
    @CanIgnoreReturnValue
    public static Symbols check(Scenario scenario, Provider provider) {
        Origin origin = scenario.origin();
        checkLimits(scenario);
        checkValues("setting", provider.settings(), scenario.settings(), scenario, origin);
        Symbols symbols = new Symbols(scenario, provider);
        NameChecker setup = new NameChecker(symbols, origin, Symbols.MAIN, NameChecker.Place.SETUP, List.of());
        new Checker(provider, origin, setup, false).steps(scenario.setup());
        for (Scenario.Peer peer : scenario.peers()) {
            afterSetup(scenario, provider, symbols, peer.name(), true).steps(peer.steps());
        }
        for (Scenario.ThreadSpec thread : scenario.threads()) {
            afterSetup(scenario, provider, symbols, thread.name(), false).steps(thread.steps());
        }
        Checker last = afterSetup(scenario, provider, symbols, Symbols.MAIN, false);
        last.steps(scenario.teardown());
        last.steps(scenario.faults());
        return symbols;
    }

    private static Checker afterSetup(
            Scenario scenario, Provider provider, Symbols symbols, String scope, boolean remote) {
        NameChecker.Place place = scope.equals(Symbols.MAIN) ? NameChecker.Place.TEARDOWN : NameChecker.Place.THREAD;
        NameChecker names = new NameChecker(symbols, scenario.origin(), scope, place, scenario.setup());
        return new Checker(provider, scenario.origin(), names, remote);
    }

    private static void checkLimits(Scenario scenario) {
        Origin origin = scenario.origin();
        long threads = 0;
        for (Scenario.ThreadSpec thread : scenario.threads()) {
            threads += thread.copies();
            if (threads > Limits.THREADS) {
                throw origin.error(thread.name(), tooMany(Limits.THREADS, "threads"));
            }
        }
        if (scenario.peers().size() > Limits.PEERS) {
            throw origin.error(scenario.peers().get(Limits.PEERS).name(), tooMany(Limits.PEERS, "peers"));
        }
        List<Step> steps = Steps.of(scenario);
        if (steps.size() > Limits.STEPS) {
            throw origin.error(steps.get(Limits.STEPS), tooMany(Limits.STEPS, "written steps"));
        }
    }

    private static String tooMany(int limit, String things) {
        return "the scenario has more than the limit of " + limit + " " + things + ". Use fewer.";
    }

    private static void checkValues(
            String what, List<Parameter> parameters, Map<String, String> given, Object part, Origin origin) {
        List<String> valid = parameters.stream().map(Parameter::name).toList();
        given.forEach((key, text) -> {
            if (!valid.contains(key)) {
                throw origin.error(text, Values.unknown(what, key, valid));
            }
            Values.parse(parameters.get(valid.indexOf(key)), text, problem -> origin.error(text, problem));
        });
        for (Parameter parameter : parameters) {
            if (parameter.required() && !given.containsKey(parameter.name())) {
                throw origin.error(
                        part, "the " + what + " '" + parameter.name() + "' is missing: " + parameter.description());
            }
        }
    }

    private void steps(List<Step> steps) {
        for (Step step : Steps.flatten(steps)) {
            if (step.isOwn()) {
                own(step);
            } else if (step.kind() == StepKind.FAULT_POINT
                    && !Vocabulary.faultPoints(provider).contains(step.keyword())) {
                throw origin.error(step, Values.unknown("fault", step.keyword(), Vocabulary.faultPoints(provider)));
            } else if (step.kind() == StepKind.ONE_OF && step.bodies().isEmpty()) {
                throw origin.error(step, "'one-of' needs a list with at least one branch.");
            }
            for (Key<?> key : step.kind().keys()) {
                rules.check(step, key);
                boolean asksForError = step.kind() == StepKind.IF_ERROR || key.equals(Keys.UNTIL_ERROR);
                key.referent()
                        .map(referent -> asksForError ? referent.orProviders() : referent)
                        .ifPresent(referent -> step.all(key).forEach(name -> names.use((Name) name, referent)));
            }
            names.passed(step);
        }
    }

    private void own(Step own) {
        List<Parameter> parameters = own.parameters(provider, origin);
        checkValues("key", parameters, own.arguments(), own, origin);
        Map<String, String> values = Values.withDefaults(parameters, own.arguments());
        for (Parameter parameter : parameters) {
            String text = values.get(parameter.name());
            if (text != null && parameter.type() instanceof Parameter.Uses uses) {
                Object part = own.arguments().containsKey(parameter.name()) ? text : own;
                Name name = (Name) Values.parse(parameter, text, problem -> origin.error(part, problem));
                List<String> kinds =
                        uses.kind().equals(Kinds.THREAD) ? List.of(Kinds.THREAD, Kinds.SIGNAL) : List.of(uses.kind());
                names.use(name, part, new Referent(kinds, false, true));
            }
        }
    }
}
