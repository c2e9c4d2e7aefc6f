package epsim.scenarios.internal.interpreter.actions;

import epsim.models.Parameter;
import epsim.models.StepContext;
import epsim.scenarios.internal.interpreter.contract.Identity;
import epsim.scenarios.internal.interpreter.names.Definition;
import epsim.scenarios.internal.interpreter.names.Reference;
import epsim.scenarios.internal.interpreter.names.Scope;
import epsim.scenarios.internal.interpreter.names.WaitCondition;
import epsim.scenarios.internal.interpreter.objects.Handle;
import epsim.scenarios.internal.interpreter.play.Action;
import epsim.scenarios.internal.interpreter.play.ScenarioThread;
import epsim.scenarios.internal.language.Kinds;
import epsim.scenarios.internal.language.Origin;
import epsim.scenarios.internal.language.Step;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A step of the provider's own. */
public final class OwnStepAction implements Action.WithResult {
    private final Step step;
    private final ParsedArguments arguments;
    private final Map<String, Definition> definitions = new LinkedHashMap<>();
    private final Map<String, Reference> objects = new LinkedHashMap<>();
    private final Map<String, Integer> peers = new LinkedHashMap<>();
    private final Map<String, WaitCondition> conditions = new LinkedHashMap<>();

    public OwnStepAction(Scope scope, Step step) {
        this.step = step;
        Origin origin = scope.index().scenario.origin();
        List<Parameter> parameters = step.parameters(scope.index().provider, origin);
        arguments = new ParsedArguments(parameters, step.arguments(), origin);
        for (Parameter parameter : parameters) {
            String key = parameter.name();
            if (arguments.has(key) && parameter.type() instanceof Parameter.Defines) {
                definitions.put(key, scope.definition(arguments.word(key)));
            } else if (arguments.has(key) && parameter.type() instanceof Parameter.Uses uses) {
                switch (uses.kind()) {
                    case Kinds.PEER -> peers.put(key, scope.peer(arguments.name(key)));
                    case Kinds.THREAD, Kinds.SIGNAL -> conditions.put(key, scope.condition(arguments.name(key)));
                    default -> objects.put(key, scope.reference(arguments.name(key)));
                }
            }
        }
    }

    @Override
    public int perform(ScenarioThread thread) {
        Context context = new Context(thread);
        int result = SKIPPED;
        if (context.findObjects()) {
            definitions.forEach((key, definition) -> context.identities.put(key, definition.begin(thread)));
            thread.sim().call(this::describe);
            result = thread.run().model().perform(step.keyword(), context);
        }
        for (Map.Entry<String, Definition> definition : definitions.entrySet()) {
            if (!context.defined.contains(definition.getKey())) {
                definition.getValue().in(thread).setAbsent();
            }
        }
        return result;
    }

    /** As a call: {@code send(ep, size=64)}. */
    private String describe() {
        List<String> shown = new ArrayList<>();
        step.arguments().forEach((key, value) -> shown.add(shown.isEmpty() ? value : key + "=" + value));
        return step.keyword() + "(" + String.join(", ", shown) + ")";
    }

    private static <T> T declared(Map<String, T> values, String parameter) {
        T value = values.get(parameter);
        if (value == null) {
            throw new IllegalArgumentException("the step was given no '" + parameter + "' of that type");
        }
        return value;
    }

    /** One performance of the step. */
    private final class Context implements StepContext {
        private final ScenarioThread thread;
        private final Map<String, Object> found = new LinkedHashMap<>();
        private final Map<String, Identity> identities = new LinkedHashMap<>();
        private final List<String> defined = new ArrayList<>();

        Context(ScenarioThread thread) {
            this.thread = thread;
        }

        /** Returns false if one of them is never made. */
        boolean findObjects() {
            for (Map.Entry<String, Reference> named : objects.entrySet()) {
                Object object = named.getValue().await(thread, Object.class);
                if (object == null) {
                    return false;
                }
                found.put(named.getKey(), object instanceof Handle handle ? handle.fid : object);
            }
            peers.forEach(
                    (key, index) -> found.put(key, thread.run().peer(index).process()));
            return true;
        }

        @Override
        public <T> T object(String parameter, Class<T> type) {
            return type.cast(declared(found, parameter));
        }

        @Override
        public String fullName(String parameter) {
            return declared(identities, parameter).fullName();
        }

        @Override
        public void define(String parameter, Object object) {
            declared(definitions, parameter).in(thread).set(object);
            defined.add(parameter);
        }

        @Override
        public boolean hasEnded(String parameter) {
            return declared(conditions, parameter).isDone(thread);
        }

        @Override
        public boolean has(String name) {
            return arguments.has(name);
        }

        @Override
        public long number(String name) {
            return arguments.number(name);
        }

        @Override
        public Duration duration(String name) {
            return arguments.duration(name);
        }

        @Override
        public boolean flag(String name) {
            return arguments.flag(name);
        }

        @Override
        public String word(String name) {
            return arguments.word(name);
        }
    }
}
