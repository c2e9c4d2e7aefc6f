package epsim.scenarios.internal.interpreter.actions;

import com.google.common.collect.ImmutableMap;
import epsim.models.Arguments;
import epsim.models.Parameter;
import epsim.scenarios.internal.language.Name;
import epsim.scenarios.internal.language.Origin;
import epsim.scenarios.internal.language.Values;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** A provider's settings, or the arguments of one of its steps, parsed once for all runs. */
public final class ParsedArguments implements Arguments {
    private final ImmutableMap<String, Object> values;

    public ParsedArguments(List<Parameter> parameters, Map<String, String> given, Origin origin) {
        Map<String, String> spellings = Values.withDefaults(parameters, given);
        ImmutableMap.Builder<String, Object> parsed = ImmutableMap.builder();
        for (Parameter parameter : parameters) {
            String text = spellings.get(parameter.name());
            if (text != null) {
                parsed.put(parameter.name(), Values.parse(parameter, text, problem -> origin.error(text, problem)));
            }
        }
        values = parsed.buildOrThrow();
    }

    @Override
    public boolean has(String name) {
        return values.containsKey(name);
    }

    @Override
    public long number(String name) {
        return (Long) value(name);
    }

    @Override
    public Duration duration(String name) {
        return (Duration) value(name);
    }

    @Override
    public boolean flag(String name) {
        return (Boolean) value(name);
    }

    @Override
    public String word(String name) {
        return value(name).toString();
    }

    Name name(String name) {
        return (Name) value(name);
    }

    private Object value(String name) {
        Object value = values.get(name);
        if (value == null) {
            throw new IllegalArgumentException("'" + name + "' is not given and has no default");
        }
        return value;
    }
}
