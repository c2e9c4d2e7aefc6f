package epsim.scenarios.internal.language;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import epsim.scenarios.internal.language.read.ScenarioLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Bad input is refused with its line and column, and with what would mend it. */
class LoaderErrorsTest {
    private static final String OBJECTS = """
        peers: [remote]
        setup:
          - domain: dom
          - cq: {name: cq, domain: dom}
          - endpoint: {name: ep, domain: dom, cq: cq}
          - buffer: {name: buf, size: 100}
        threads:
          sender: {copies: 2, steps: [av: {name: av, domain: dom}]}
          other:
        """;

    /** In each case, {@code ^} marks the place that the error must name. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        ^sned: ep                                        | unknown step 'sned'. Did you mean 'send'?
        send: {endpoint: ep, ^szie: 1}                   | unknown key 'szie'. Did you mean 'size'?
        send: {endpoint: ^pe, to: remote}                | unknown name 'pe'. Did you mean 'ep'?
        send: {endpoint: ep, to: ^remtoe}                | Did you mean 'remote'?
        send: {endpoint: ^cq, to: remote}                | Name an endpoint here, such as 'ep'.
        send: ^{to: remote}                              | needs the key 'endpoint'
        send: ^ep                                        | Add 'to'.
        receive: {endpoint: ep, count: ^many}            | must be a whole number from 1 to 100000, but is 'many'
        receive: {endpoint: ep, count: ^[1]}             | but is a list
        receive: {endpoint: ep, size: ^0.3k}             | must be a size
        receive: {endpoint: ep, size: ^2GiB}             | from 0 to 1GiB
        receive: {endpoint: ep, size: 1, ^SIZE: 2}       | is repeated
        receive: {endpoint: ep, count: 2, buffer: ^buf}  | has 100 bytes, and this step needs 128
        sleep: ^5                                        | must be a time with its unit
        domain: {name: d, threading: ^saef}              | Did you mean 'safe'?
        domain: ^a.b                                     | must be a name
        domain: ^cq                                      | already names another kind of thing
        endpoint: {name: e, domain: dom, cq: ^cq, rx-cq: cq} | Give either it
        close: {object: ep, result: ^EBUZY}              | Did you mean 'EBUSY'?
        {close: ep, ^result: ok}                         | Indent it under 'close'
        close: ^av                                       | Did you mean 'sender[0].av'?
        close: ^sender[2].av                             | from sender[0].av to sender[1].av
        close: ^sender.av                                | must name one copy
        close: ^sneder[0].av                             | Did you mean 'sender'?
        close: {object: sender^[0].av}                   | put quotes around a name with brackets
        maybe: [close: ^later, eq: later]                | used before the step that makes it
        connect: {endpoint: ^ep, to: remote}             | needs an endpoint with 'type: msg'
        wait: ^other                                     | cannot have ended
        ^poll: {until: sender}                           | needs the key 'cq', 'eq' or 'counter'
        ^one-of: []                                      | at least one branch
        poke: ^nothing                                   | Nothing makes a widget
        maybe: [make: w, poke: {widget: w, error: ^1000}] | from 0 to 999
        maybe: [make: w, close: ^w]                      | wrong kind of thing
        """)
    void inAStep(String step, String problem) {
        assertRefused(OBJECTS + "    - " + step, problem);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        ^thraeds: {}                             | Did you mean 'threads'?
        ^provider: fake                          | the key 'provider' is repeated
        memory: ^assan                           | Did you mean 'asan'?
        version: ^9.9                            | fake has no version '9.9'
        with-fixes: [^nothing]                   | fake has no fix 'nothing'
        settings: {^dept: 1}                     | Did you mean 'depth'?
        settings: {depth: ^0}                    | from 1 to 100
        threads: ^[a]                            | expected a mapping from thread names
        threads: {a: [], ^a: []}                 | the name 'a' is repeated
        threads: {^main: []}                     | the thread that runs 'setup'
        threads: {a: {copies: 600, steps: []}, ^b: {copies: 600, steps: []}} | limit of 1000 threads
        peers: {far: [^mutex: m]}                | unknown step 'mutex'
        faults: [^enable-fial]                   | Did you mean 'enable-fails'?
        faults: [peer-dies: ^nobody]             | Nothing makes a peer
        expect: [{kind: ^use-after-fee}]         | Did you mean 'use-after-free'?
        expect: [^{stack: [a]}]                  | needs the key 'kind' or 'exit'
        setup: ^*missing                         | unknown anchor 'missing'
        setup: &self [^*self]                    | unknown anchor 'self'
        """)
    void atTheTop(String text, String problem) {
        assertRefused(text, problem);
    }

    @Test
    void aTabIsNamed() {
        assertRefused("setup:\n^\t- domain: dom\n", "does not allow a tab");
    }

    @Test
    void aControlCharacterIsNamed() {
        assertRefused("title: a^\0b\n", "U+0000");
    }

    @ParameterizedTest
    @ValueSource(strings = {"title: \"\\UFFFFFFFF\"\n", "%YAML 9.99999999999\n---\n"})
    void aNumberThatTheYamlScannerCannotHoldIsRefused(String text) {
        assertThatThrownBy(() -> load(text))
                .isInstanceOf(ScenarioException.class)
                .hasMessageContainingAll("app.yaml:1:", "not valid YAML");
    }

    @Test
    void aSecondDocumentIsNotIgnored() {
        assertRefused("^---\nformat: 1\n", "a second document");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " \n", "# a comment\n", "---\n", "\uFEFF"})
    void anEmptyFileIsNamed(String text) {
        assertThatThrownBy(() -> load(text)).hasMessageStartingWith("app.yaml:1:1: the file is empty.");
    }

    @Test
    void aNewerFormatIsNamedBeforeItsNewKeys() {
        assertThatThrownBy(() -> load("brand-new: key\nformat: 2\n"))
                .hasMessageContaining("app.yaml:2:9", "Use a newer epsim.");
    }

    @Test
    void aMisspeltProviderIsPlaced() {
        assertThatThrownBy(() -> load("format: 1\nprovider: faek\n"))
                .hasMessageContainingAll("app.yaml:2:11", "Did you mean 'fake'?");
    }

    @Test
    void aMissingFileIsNamed() {
        assertThatThrownBy(() -> new ScenarioLoader(FakeProvider.ALONE).load(Path.of("absent.yaml")))
                .hasMessage("absent.yaml: cannot be read: there is no such file or folder.");
    }

    @Test
    void eachLimitIsStated() {
        StringBuilder laughs = new StringBuilder("a0: &a0 [x, x]\n");
        StringBuilder tower = new StringBuilder("a0: &a0 []\n");
        for (int level = 1; level < 200; level++) {
            laughs.append("a%d: &a%<d [*a%d, *a%<d]\n".formatted(level, level - 1));
            tower.append("a%d: &a%<d [*a%d]\n".formatted(level, level - 1));
        }
        Map.of(
                        "#".repeat(Limits.FILE_BYTES),
                        "limit of 1MiB",
                        "setup: " + "[".repeat(100_000),
                        "limit of 100 levels",
                        tower.toString(),
                        "limit of 100 levels",
                        laughs.toString(),
                        "limit of 200000 keys and values",
                        "setup: [" + "enable-fails,".repeat(Limits.STEPS + 1) + "]",
                        "limit of 10000 written steps",
                        IntStream.rangeClosed(0, Limits.PEERS)
                                .mapToObj(peer -> "p" + peer)
                                .collect(Collectors.joining(",", "peers: [", "]")),
                        "limit of 100 peers",
                        "setup: [sleep: 25h]",
                        "at most 24 hours")
                .forEach((body, limit) -> assertThatThrownBy(() -> FakeProvider.load(body))
                        .isInstanceOf(ScenarioException.class)
                        .hasMessageContaining(limit));
    }

    private static void load(String text) {
        new ScenarioLoader(FakeProvider.ALONE).load("app.yaml", text);
    }

    private static void assertRefused(String marked, String problem) {
        List<String> lines =
                marked.substring(0, marked.indexOf('^') + 1).lines().toList();
        String place = "app.yaml:" + (lines.size() + 2) + ":"
                + lines.get(lines.size() - 1).length() + ": ";
        assertThatThrownBy(() -> FakeProvider.load(marked.replace("^", "")))
                .isInstanceOf(ScenarioException.class)
                .hasMessageContaining(problem)
                .hasMessageStartingWith(place);
    }
}
