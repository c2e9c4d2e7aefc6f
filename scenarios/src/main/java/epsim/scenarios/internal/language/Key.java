package epsim.scenarios.internal.language;

import epsim.formats.internal.text.Words;
import epsim.models.Parameter;
import java.util.Arrays;
import java.util.Optional;

/** A key that a mapping may have. The loader and the JSON Schema both follow these. */
record Key(Parameter parameter, Shape shape) {
    /** What stands behind the key. */
    enum Shape {
        /** One value of the parameter's type. */
        ONE,
        /** One such value, or a list of them. */
        SEVERAL,
        STEPS,
        /** A structure with a reader and a schema of its own, both named after the key. */
        NESTED
    }

    static Key one(Parameter parameter) {
        return new Key(parameter, Shape.ONE);
    }

    static Key required(String name, Parameter.Type type, String description) {
        return one(Parameter.required(name, type, description));
    }

    static Key optional(String name, Parameter.Type type, String description) {
        return one(Parameter.optional(name, type, description));
    }

    static Key withDefault(String name, Parameter.Type type, Object value, String description) {
        return one(Parameter.withDefault(name, type, value.toString(), description));
    }

    static Key flag(String name, boolean value, String description) {
        return withDefault(name, new Parameter.Flag(), value, description);
    }

    static Key several(String name, Parameter.Type type, String description) {
        return new Key(Parameter.optional(name, type, description), Shape.SEVERAL);
    }

    static Key steps(String name, boolean required, String description) {
        return new Key(new Parameter(name, new Parameter.Text(), required, Optional.empty(), description), Shape.STEPS);
    }

    static Key nested(String name, String description) {
        return new Key(Parameter.optional(name, new Parameter.Text(), description), Shape.NESTED);
    }

    static Parameter.Type choice(Enum<?>[] constants) {
        return new Parameter.OneOf(Arrays.stream(constants).map(Words::keyword).toList());
    }

    String name() {
        return parameter.name();
    }
}
