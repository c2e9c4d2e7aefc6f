package epsim.scenarios.internal.language.read;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import epsim.models.Parameter;
import epsim.models.Provider;
import epsim.models.internal.catalogue.Providers;
import epsim.scenarios.internal.language.Key;
import epsim.scenarios.internal.language.Step;
import epsim.scenarios.internal.language.StepKind;
import epsim.scenarios.internal.language.StepSyntax;
import epsim.scenarios.internal.language.Vocabulary;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Derives the JSON Schema from the keys that the loader follows. It knows the steps of the libfabric providers. */
final class SchemaGenerator {
    private static final JsonNodeFactory JSON = JsonNodeFactory.instance;
    private static final List<String> FABRICS = List.of("efa", "rxm", "tcp");

    private final ObjectNode definitions = JSON.objectNode();
    private final List<Provider> fabrics;

    private SchemaGenerator(Providers providers) {
        fabrics = providers.all().stream()
                .filter(provider -> FABRICS.contains(provider.name()))
                .toList();
    }

    static JsonNode generate(Providers providers) {
        return new SchemaGenerator(providers).root();
    }

    private JsonNode root() {
        ObjectNode root = JSON.objectNode()
                .put("$schema", "http://json-schema.org/draft-07/schema#")
                .put("title", "epsim scenario");
        root.setAll(mapping(ScenarioReader.TOP_KEYS, "any-steps"));
        root.putObject("if").putObject("properties").set("provider", words(FABRICS));
        ObjectNode strict = root.putObject("then").putObject("properties");
        strict.set("setup", ref("steps"));
        strict.set("teardown", ref("steps"));
        strict.set("threads", threads("steps"));
        strict.set("peers", peers("peer-steps"));
        strict.set("faults", listOf(step(vocabulary(Vocabulary::ofFaults), "steps")));

        definitions.set("name", type("string", "integer"));
        definitions.set(
                "settings", type("object", "null").set("additionalProperties", type("string", "number", "boolean")));
        definitions.set("peers", peers("any-steps"));
        definitions.set("threads", threads("any-steps"));
        definitions.set("faults", ref("any-steps"));
        definitions.set("expect", listOf(mapping(ScenarioReader.EXPECT_KEYS, "steps")));
        definitions.set("allow", listOf(anyOf(ref("name"), mapping(ScenarioReader.ALLOW_KEYS, "steps"))));
        definitions.set(
                "result",
                listOf(anyOf(words(StepReader.RESULTS), type("integer").put("maximum", 0))));
        definitions.set("any-steps", listOf(type("string", "object").put("maxProperties", 1)));
        steps("steps", vocabulary(Vocabulary::ofThreads));
        steps("peer-steps", vocabulary(Vocabulary::ofPeers));
        return root.set("definitions", definitions);
    }

    private Collection<StepSyntax> vocabulary(Function<Provider, Map<String, StepSyntax>> ofProvider) {
        Map<String, StepSyntax> all = new LinkedHashMap<>();
        fabrics.forEach(provider -> all.putAll(ofProvider.apply(provider)));
        return all.values();
    }

    private void steps(String name, Collection<StepSyntax> vocabulary) {
        ObjectNode step = step(vocabulary, name);
        ObjectNode keyed = (ObjectNode) step.at("/anyOf/0/properties");
        keyed.set(Step.of(StepKind.MAYBE).keyword(), ref(name));
        keyed.set(Step.of(StepKind.ONE_OF).keyword(), listOf(ref(name)));
        definitions.set(name + "-item", step);
        definitions.set(name, listOf(ref(name + "-item")));
    }

    private ObjectNode step(Collection<StepSyntax> vocabulary, String steps) {
        ObjectNode keyed =
                type("object").put("minProperties", 1).put("maxProperties", 1).put("additionalProperties", false);
        ObjectNode properties = keyed.putObject("properties");
        List<String> bare = new ArrayList<>();
        for (StepSyntax syntax : vocabulary) {
            List<Key<?>> required = syntax.keys().stream()
                    .filter(key -> key.parameter().required())
                    .toList();
            ObjectNode forms = anyOf(mapping(syntax.keys(), steps)).put("description", syntax.description());
            syntax.firstKey()
                    .filter(first -> required.stream().allMatch(first::equals))
                    .ifPresent(first -> forms.withArray("anyOf").add(value(first, steps)));
            if (required.isEmpty()) {
                forms.withArray("anyOf").add(type("null"));
                bare.add(syntax.keyword());
            }
            properties.set(syntax.keyword(), forms);
        }
        return anyOf(keyed, words(bare));
    }

    private ObjectNode threads(String steps) {
        return type("object", "null").set("additionalProperties", withSteps(ScenarioReader.THREAD_KEYS, steps));
    }

    private ObjectNode peers(String steps) {
        JsonNode peer = anyOf(withSteps(ScenarioReader.PEER_KEYS, steps), type("null"));
        return listOf(anyOf(ref("name"), type("object").set("additionalProperties", peer)));
    }

    private ObjectNode withSteps(List<Key<?>> keys, String steps) {
        return anyOf(mapping(keys, steps), type("array").set("items", ref(steps)));
    }

    private ObjectNode mapping(List<Key<?>> keys, String steps) {
        ObjectNode mapping = type("object").put("additionalProperties", false);
        ObjectNode properties = mapping.putObject("properties");
        for (Key<?> key : keys) {
            properties.set(
                    key.name(),
                    value(key, steps).put("description", key.parameter().description()));
            if (key.parameter().required()) {
                mapping.withArray("required").add(key.name());
            }
        }
        return mapping;
    }

    private ObjectNode value(Key<?> key, String steps) {
        return switch (key.shape()) {
            case ONE -> scalar(key.parameter().type());
            case SEVERAL -> listOf(scalar(key.parameter().type()));
            case STEPS -> ref(steps);
            case NESTED -> ref(key.name());
        };
    }

    private static ObjectNode scalar(Parameter.Type type) {
        if (type instanceof Parameter.Count count) {
            return type("integer", "string")
                    .put("minimum", count.min())
                    .put("maximum", count.max())
                    .put("pattern", "^[0-9][0-9_]*$|^0x");
        } else if (type instanceof Parameter.Size) {
            return type("integer", "string").put("minimum", 0).put("pattern", "^[0-9][0-9_.]* ?([kKmMgG]i?)?[bB]?$");
        } else if (type instanceof Parameter.Time) {
            return type("integer", "string").put("maximum", 0).put("pattern", "^[0-9][0-9_.]* ?(ns|us|ms|s|min|h)$");
        } else if (type instanceof Parameter.OneOf choice) {
            return words(choice.words());
        }
        return type instanceof Parameter.Flag ? type("boolean") : type("string", "number");
    }

    /** A list, one item alone, or nothing. */
    private static ObjectNode listOf(ObjectNode item) {
        return anyOf(type("array", "null").set("items", item), item);
    }

    private static ObjectNode anyOf(JsonNode... forms) {
        return JSON.objectNode().set("anyOf", JSON.arrayNode().addAll(List.of(forms)));
    }

    private static ObjectNode words(List<String> words) {
        ObjectNode schema = JSON.objectNode();
        words.forEach(schema.putArray("enum")::add);
        return schema;
    }

    private static ObjectNode type(String... types) {
        ObjectNode schema = JSON.objectNode();
        if (types.length == 1) {
            return schema.put("type", types[0]);
        }
        Arrays.stream(types).forEach(schema.putArray("type")::add);
        return schema;
    }

    private static ObjectNode ref(String definition) {
        return JSON.objectNode().put("$ref", "#/definitions/" + definition);
    }
}
