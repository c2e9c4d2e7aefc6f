package epsim.upstream.internal.ucx;

import static epsim.upstream.internal.export.CText.block;
import static epsim.upstream.internal.export.CText.call;
import static epsim.upstream.internal.export.CText.quote;

import com.google.common.collect.ImmutableList;
import epsim.models.Parameter;
import epsim.models.Provider;
import epsim.scenarios.internal.language.Keys;
import epsim.scenarios.internal.language.Name;
import epsim.scenarios.internal.language.Result;
import epsim.scenarios.internal.language.Scenario;
import epsim.scenarios.internal.language.Step;
import epsim.scenarios.internal.language.Steps;
import epsim.scenarios.internal.language.Values;
import epsim.upstream.internal.export.CText;
import java.util.ArrayList;
import java.util.List;

/** Spells steps in C. The functions that they call are declared in {@code steps.h}. */
final class UcxStatements {
    private final Scenario scenario;
    private final Provider provider;
    private final boolean faulty;

    UcxStatements(Scenario scenario, Provider provider) {
        this.scenario = scenario;
        this.provider = provider;
        faulty = Steps.areFaulty(scenario);
    }

    List<String> of(List<Step> steps) {
        return steps.stream().flatMap(step -> of(step).stream()).toList();
    }

    private List<String> of(Step step) {
        return switch (step.kind()) {
            case OWN -> List.of(own(step));
            case REPEAT -> repeat(step);
            case MAYBE -> block("if (choose(2))", of(step.body()));
            case ONE_OF -> oneOf(step.bodies());
            case IF_ERROR -> block(ifError(step.get(Keys.ENDPOINT)), of(step.body()));
            case NEW_MUTEX -> List.of(call("make_mutex", quote(step.name())) + ";");
            case LOCK ->
                ImmutableList.<String>builder()
                        .add(statement("lock_mutex", step.get(Keys.MUTEX)))
                        .addAll(of(step.body()))
                        .add(statement("unlock_mutex", step.get(Keys.MUTEX)))
                        .build();
            case SIGNAL -> List.of(call("raise_signal", quote(step.name())) + ";");
            case SLEEP -> List.of("let_others_run();");
            case WAIT -> waitFor(step);
            case PEER_DIES -> List.of(statement("kill_peer", step.get(Keys.PEER)));
            case FAULT_POINT -> List.of("/* Here the scenario has " + step.keyword() + ". */");
            default -> throw refusal(step, "'" + step.keyword() + "'");
        };
    }

    RuntimeException refusal(Step step, String what) {
        return scenario.origin()
                .error(step, what + " cannot be exported for UCX. Remove it from a copy of the scenario.");
    }

    private List<String> waitFor(Step step) {
        if (step.has(Keys.GIVE_UP_AFTER)) {
            throw refusal(step, "a wait's 'timeout'");
        }
        return step.all(Keys.FOR).stream()
                .map(name -> statement("wait_for", name))
                .toList();
    }

    private List<String> repeat(Step step) {
        List<String> body = new ArrayList<>(of(step.body()));
        step.find(Keys.UNTIL_ERROR).ifPresent(ep -> body.addAll(List.of(ifError(ep), "\tbreak;")));
        return block("for (int round = 0; round < " + step.get(Keys.TIMES) + "; round++)", body);
    }

    private List<String> oneOf(List<List<Step>> branches) {
        List<String> cases = new ArrayList<>();
        for (int index = 0; index < branches.size(); index++) {
            cases.add("case " + index + ":");
            cases.addAll(CText.indent(of(branches.get(index))));
            cases.add("\tbreak;");
        }
        return block("switch (choose(" + branches.size() + "))", cases);
    }

    /** Each key becomes the field of {@code struct step} that has its name. */
    private String own(Step step) {
        List<String> words = new ArrayList<>(List.of(step.keyword().replace('-', '_'), allowed(step.expected(faulty))));
        for (Parameter parameter : step.parameters(provider, scenario.origin())) {
            String text = step.arguments().get(parameter.name());
            if (text != null) {
                Object value = Values.parse(
                        parameter, text, problem -> scenario.origin().error(step, problem));
                words.add("." + field(parameter) + " = " + literal(value));
            }
        }
        return call("STEP", words.toArray(String[]::new)) + ";";
    }

    private static String field(Parameter parameter) {
        if (parameter.name().equals("request") && parameter.type() instanceof Parameter.Defines) {
            return "request_name";
        }
        return parameter.name().equals("long") ? "is_long" : parameter.name().replace('-', '_');
    }

    private static String literal(Object value) {
        if (value instanceof Name name) {
            return quote(name.owner()
                            .map(owner -> owner.thread() + "[" + Math.max(0, owner.copy()) + "].")
                            .orElse("")
                    + name.simple());
        }
        return value instanceof String word ? quote(word) : value.toString();
    }

    private static String allowed(Result result) {
        if (result.equals(Result.ANY) || result.equals(Result.OK)) {
            return result.equals(Result.ANY) ? "ANY" : "OK";
        }
        return call("RESULTS", result.allowed().stream().map(String::valueOf).toArray(String[]::new));
    }

    private static String ifError(Name ep) {
        return "if (" + call("had_error", literal(ep)) + ")";
    }

    private static String statement(String function, Name argument) {
        return call(function, literal(argument)) + ";";
    }
}
