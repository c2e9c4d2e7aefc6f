package epsim.scenarios.internal.language.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.networknt.schema.JsonSchema;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SpecVersion;
import com.networknt.schema.ValidationMessage;
import epsim.scenarios.internal.language.ScenarioException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;

/** The schema for editors agrees with the loader. {@code -Depsim.regenerate=true} writes it anew. */
class SchemaTest {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Path FILE = Manual.ROOT.resolve("scenarios/src/main/resources/epsim/scenario.schema.json");
    private static final JsonNode GENERATED = SchemaGenerator.generate(Manual.PROVIDERS);
    private static final JsonSchema SCHEMA =
            JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V7).getSchema(GENERATED);

    @Test
    void theShippedFileIsCurrent() throws IOException {
        if (Boolean.getBoolean("epsim.regenerate")) {
            Files.writeString(FILE, layOut(GENERATED, "") + "\n");
        }
        assertThat(JSON.readTree(FILE.toFile()).toString().equals(GENERATED.toString()))
                .as("%s is current; run this test with -Depsim.regenerate=true", FILE)
                .isTrue();
    }

    @Test
    void itAcceptsTheBundledScenariosAndThoseOfTheManual() throws IOException {
        Manual.scenarios()
                .forEach((file, text) -> assertThat(complaints(text)).as(file).isEmpty());
        try (Stream<Path> files = Files.list(FILE.resolveSibling("scenarios"))) {
            for (Path file :
                    files.filter(path -> path.toString().endsWith(".yaml")).toList()) {
                assertThat(complaints(Files.readString(file))).as("%s", file).isEmpty();
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            setup: [domain: dom]                           | domain:    | domian:
            setup: [domain: {name: d, threading: safe}]    | safe       | saef
            setup: [domain: {name: d, result: [ok, EIO]}]  | EIO        | EIEIO
            setup: [buffer: {name: b, size: 256 KiB}]      | KiB        | lb
            setup: [buffer: {name: b, size: 1}]            | , size: 1  | ''
            setup: [maybe: [sleep: 1ms]]                   | 1ms        | 1
            setup: [one-of: [[signal: a], signal: b]]      | signal: a  | signla: a
            threads: {t: {copies: 2, steps: []}}           | 2          | 0
            threads: {t: [repeat: {times: 2, steps: []}]}  | times      | count
            peers: {far: [peer-dies: far]}                 | peer-dies  | domain
            faults: [allocation-fails: 2]                  | 2          | often
            expect: [{kind: leak, stack: [a]}]             | leak       | lake
            seeds: 10                                      | seeds      | seed
            """)
    void itDrawsTheLineWhereTheLoaderDoes(String body, String right, String wrong) {
        ScenarioLoader loader = new ScenarioLoader(Manual.PROVIDERS);
        String header = "format: 1\nprovider: efa\n";
        assertThat(loader.load("app.yaml", header + body).provider()).isEqualTo("efa");
        assertThat(complaints(header + body)).isEmpty();

        String broken = header + body.replace(right, wrong);
        assertThatThrownBy(() -> loader.load("app.yaml", broken)).isInstanceOf(ScenarioException.class);
        assertThat(complaints(broken)).isNotEmpty();
    }

    private static Set<ValidationMessage> complaints(String yaml) {
        return SCHEMA.validate(
                JSON.<JsonNode>valueToTree(new Load(LoadSettings.builder().build()).loadFromString(yaml)));
    }

    /** Keeps what is short on one line, so that a change of one key is a change of one line. */
    private static String layOut(JsonNode node, String indent) {
        if (node.toString().length() <= 200
                || node.isValueNode()
                || node.path(0).isValueNode()) {
            return node.toString();
        }
        String inner = indent + " ";
        List<String> parts = new ArrayList<>();
        if (node.isArray()) {
            node.forEach(item -> parts.add(inner + layOut(item, inner)));
        } else {
            node.properties()
                    .forEach(entry ->
                            parts.add(inner + '"' + entry.getKey() + "\": " + layOut(entry.getValue(), inner)));
        }
        return (node.isArray() ? "[\n" : "{\n") + String.join(",\n", parts) + "\n" + indent
                + (node.isArray() ? "]" : "}");
    }
}
