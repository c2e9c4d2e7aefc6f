package epsim.upstream.internal.export;

import static epsim.upstream.internal.export.Targets.bundled;
import static epsim.upstream.internal.export.Targets.load;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import epsim.explore.internal.target.ScenarioTarget;
import epsim.scenarios.internal.language.ScenarioException;
import org.junit.jupiter.api.Test;

class ExportTest {
    private static final String OPEN = """
        format: 1
        provider: tcp
        peers: [remote]
        setup:
          - domain: dom
          - cq: {name: cq, domain: dom}
        """;

    @Test
    void eachStepIsALineWithItsCheck() {
        assertThat(new Export(load(OPEN + """
            threads:
              sender:
                copies: 2
                steps:
                  - endpoint: {name: ep, domain: dom, cq: cq}
                  - send: {endpoint: ep, to: remote, size: 256KiB, count: 4}
              poller:
                - poll: {cq: cq, until: sender}
            teardown:
              - close: {object: cq, result: EBUSY}
              - close: "sender[*].ep"
            """)).program()).contains("""
                static void thread_sender(void)
                {
                \tMUST(open_endpoint(.name = "ep", .domain = "dom", .tx_cq = "cq", .rx_cq = "cq"));
                \tMUST(post(.verb = SEND, .endpoint = "ep", .peer = "remote", .size = 256 * KiB, .count = 4));
                }

                static void thread_poller(void)
                {
                \tpoll_queues(.queues = NAMES("cq"), .until = NAMES("thread sender[0]", "thread sender[1]"));
                }

                static void teardown(void)
                {
                \tEXPECT(close_object("cq"), -FI_EBUSY);
                \tMUST(close_object("sender[0].ep"));
                \tMUST(close_object("sender[1].ep"));
                }
                """);
    }

    @Test
    void itSaysWhichFaultsItCannotInject() {
        Export export = new Export(load(OPEN + "  - listen-fails\nfaults: [allocation-fails, {peer-dies: remote}]\n"));

        assertThat(export.limits())
                .containsExactly(
                        "The fault listen-fails cannot be injected.", "The fault allocation-fails cannot be injected.");
        assertThat(export.program()).contains(export.limits()).contains("peer_dies(\"remote\");");
    }

    @Test
    void theSchedulerInjectsAllOfTheseButALostRequest() {
        assertThat(new Export(load(OPEN + "faults: [allocation-fails, listen-fails, request-lost]\n")).steeredLimits())
                .containsExactly("The fault request-lost cannot be injected.");
    }

    @Test
    void aScenarioThatLosesNothingHasNoLimits() {
        assertThat(new Export(load(OPEN + "faults: [{peer-restarts: remote}]\n")).limits())
                .isEmpty();
    }

    @Test
    void efaGetsTheSoftwareDeviceWithTheScenariosSettingsAndFaults() {
        Export export = new Export(bundled("efa-close-many-endpoints"));

        assertThat(export.limits()).isEmpty();
        assertThat(export.program())
                .contains(".provider = \"efa\"", ".window = 4,", "{320 * KiB, 44440}", "ibv_get_device_list")
                .contains(export.commands())
                .doesNotContain("#include \"");
        assertThat(new Export(bundled("efa-queued-packet-double-free")).program())
                .contains("\treceiver_not_ready();");
    }

    @Test
    void itSaysWhatTheSoftwareDeviceCannotDo() {
        String scenario = OPEN.replace("tcp", "efa") + "settings: {receive-queue: 6}\nfaults: [allocation-fails]\n";

        assertThat(new Export(load(scenario)).limits())
                .containsExactly(
                        "The provider rounds receive-queue down to 4.",
                        "The fault allocation-fails cannot be injected.");
    }

    @Test
    void theLibraryIsAskedOnlyForWhatTheStepsUse() {
        String endpoint = OPEN + "  - endpoint: {name: ep, domain: dom, cq: cq}\n";

        assertThat(new Export(load(endpoint + "  - send: {endpoint: ep, to: remote}\n")).program())
                .contains(".capabilities = FI_MSG,", ".remote_data = false,");
        assertThat(new Export(load(endpoint + """
              - write: {endpoint: ep, to: remote, data: true}
              - peek: {endpoint: ep, tag: 1}
            """)).program())
                .contains(".capabilities = FI_MSG | FI_TAGGED | FI_RMA,", ".remote_data = true,");
    }

    @Test
    void rxmKeepsItsProtocolSettingsAndItsOwnStep() {
        Export export = new Export(load(OPEN.replace("tcp", "rxm") + """
              - endpoint: {name: ep, domain: dom, cq: cq}
              - multi-receive-option: {endpoint: ep, set: true}
            settings: {directed-receive: false, rendezvous-write: true}
            """));

        assertThat(export.limits()).isEmpty();
        assertThat(export.program())
                .contains(".undirected = true,", ".rendezvous_write = true,", "\tset_min_multi_receive(\"ep\");");
        assertThat(new Export(load(OPEN.replace("tcp", "rxm"))).program())
                .doesNotContain(".undirected = ", ".rendezvous_write = ");
    }

    @Test
    void aModelOfAnotherApiIsRefused() {
        assertRefused(bundled("extrae-free-tls-recursion"), "only libfabric's calls can be exported");
    }

    @Test
    void aDomainWithBothEndpointTypesIsRefusedAtTheSecond() {
        assertRefused(load(OPEN + """
              - endpoint: {name: a, domain: dom, cq: cq}
              - endpoint: {name: b, domain: dom, cq: cq, type: msg}
            """), "app.yaml:8:", "'dom' has both rdm and msg endpoints");
    }

    @Test
    void aTagOnAConnectedEndpointIsRefused() {
        assertRefused(load(OPEN + """
              - endpoint: {name: ep, domain: dom, cq: cq, type: msg}
              - connect: {endpoint: ep, to: remote}
              - send: {endpoint: ep, tag: 1}
            """), "app.yaml:9:", "'ep' is a msg endpoint");
    }

    private static void assertRefused(ScenarioTarget target, String... parts) {
        assertThatThrownBy(() -> new Export(target))
                .isInstanceOf(ScenarioException.class)
                .hasMessageContainingAll(parts);
    }
}
