package epsim.upstream.internal.export;

import static java.util.Objects.requireNonNull;

import epsim.models.Parameter;
import epsim.models.Provider;
import epsim.scenarios.internal.interpreter.actions.ParsedArguments;
import epsim.scenarios.internal.language.Name;
import epsim.scenarios.internal.language.Origin;
import epsim.scenarios.internal.language.Step;
import epsim.scenarios.internal.language.Values;
import java.util.List;

/** The steps of a libfabric model's own that are calls of the library. */
final class OwnCalls {
    private static final String MULTI_RECEIVE_OPTION = "multi-receive-option";

    private OwnCalls() {}

    static boolean has(Step step) {
        return step.keyword().equals(MULTI_RECEIVE_OPTION);
    }

    static String of(Step step, Provider provider, RuntimeNames names) {
        Origin origin = names.scenario().origin();
        List<Parameter> parameters = step.parameters(provider, origin);
        boolean sets = new ParsedArguments(parameters, step.arguments(), origin).flag("set");
        Parameter endpoint = parameters.get(0);
        Name name = (Name) Values.parse(
                endpoint,
                requireNonNull(step.arguments().get(endpoint.name())),
                problem -> origin.error(step, problem));
        return CText.call(sets ? "set_min_multi_receive" : "get_min_multi_receive", names.one(name));
    }
}
