package epsim.scenarios.internal.language.read;

import epsim.models.Parameter;
import epsim.scenarios.internal.language.Key;
import epsim.scenarios.internal.language.Name;
import epsim.scenarios.internal.language.Origin;
import epsim.scenarios.internal.language.ScenarioException;
import epsim.scenarios.internal.language.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A mapping that has been checked against its {@link Key}s, with typed access to its values. */
final class Fields {
    private final Map<String, Key<?>> keys = new LinkedHashMap<>();
    private final Map<String, Node> given = new LinkedHashMap<>();
    private final Node node;
    private final Origin origin;

    /** {@code what} names the mapping in errors: "'send'", "a thread". */
    Fields(String what, Node node, List<? extends Key<?>> allowed, Origin origin) {
        this.node = node;
        this.origin = origin;
        allowed.forEach(key -> keys.put(key.name(), key));
        for (Node.Entry entry : entries(node, "the keys of " + what)) {
            Node.Scalar key = entry.key();
            String name = keys.keySet().stream()
                    .filter(key.text()::equalsIgnoreCase)
                    .findFirst()
                    .orElseThrow(
                            () -> key.error("in " + what + ": " + Values.unknown("key", key.text(), keys.keySet())));
            if (given.put(name, entry.value()) != null) {
                throw repeated(key);
            }
        }
        for (Key<?> key : allowed) {
            if (key.parameter().required() && !given.containsKey(key.name())) {
                throw node.error(what + " needs the key '" + key.name() + "': "
                        + key.parameter().description());
            }
        }
    }

    static List<Node.Entry> entries(Node node, String expected) {
        if (node instanceof Node.Mapping mapping) {
            return mapping.entries();
        }
        if (node instanceof Node.Empty) {
            return List.of();
        }
        throw node.expected(expected);
    }

    static ScenarioException repeated(Node.Scalar key) {
        return key.error("the key " + key.describe() + " is repeated. Keep one of them.");
    }

    /** Reads one value, and remembers its place if a later check may point at it. */
    static Object value(Parameter parameter, Node node, Origin origin) {
        Object value = Values.parse(parameter, scalar(parameter, node).text(), node::error);
        return value instanceof String || value instanceof Name ? origin.place(value, node.position()) : value;
    }

    private static Node.Scalar scalar(Parameter parameter, Node node) {
        if (node instanceof Node.Scalar scalar) {
            return scalar;
        }
        throw node.error("'" + parameter.name() + "' must be " + Values.describe(parameter.type()) + ", but is "
                + node.describe() + ".");
    }

    boolean has(Key<?> key) {
        return given.containsKey(key.name()) && keys.containsValue(key);
    }

    /** The key's value; for an absent key, nothing. */
    Node node(Key<?> key) {
        return given.getOrDefault(key.name(), new Node.Empty(node.position()));
    }

    /** The key's values, or else its default. */
    <T> List<T> all(Key<T> key) {
        if (!has(key)) {
            return key.defaults();
        }
        List<Node> items = key.shape() == Key.Shape.SEVERAL ? node(key).items() : List.of(node(key));
        return items.stream()
                .map(item -> key.fromParsed(value(key.parameter(), item, origin)))
                .toList();
    }

    <T> Optional<T> find(Key<T> key) {
        return all(key).stream().findFirst();
    }

    <T> T get(Key<T> key) {
        return find(key).orElseThrow();
    }

    /** The given values of these keys, as they are spelt. */
    Map<String, String> spellings(List<? extends Key<?>> wanted) {
        Map<String, String> spellings = new LinkedHashMap<>();
        for (Key<?> key : wanted) {
            if (has(key)) {
                Node.Scalar value = scalar(key.parameter(), node(key));
                spellings.put(key.name(), origin.place(value.text(), value.position()));
            }
        }
        return spellings;
    }
}
