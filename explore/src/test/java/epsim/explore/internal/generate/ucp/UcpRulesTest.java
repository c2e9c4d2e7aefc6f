package epsim.explore.internal.generate.ucp;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import epsim.core.Finding;
import epsim.core.Outcome;
import epsim.explore.internal.generate.Generated;
import epsim.explore.internal.hunt.HuntTarget;
import epsim.explore.internal.identity.Place;
import epsim.explore.internal.shrink.Shrinker;
import epsim.explore.internal.shrink.Witness;
import epsim.models.internal.catalogue.Providers;
import epsim.scenarios.internal.language.Scenario;
import epsim.scenarios.internal.language.Steps;
import epsim.scenarios.internal.language.read.ScenarioLoader;
import epsim.scenarios.internal.recipe.Overrides;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UcpRulesTest {
    private static final Providers PROVIDERS = Providers.load();
    private static final ScenarioLoader LOADER = new ScenarioLoader(PROVIDERS);

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        tag-send: ep | tag-send: ep, END
        cleanup: ctx | END
        ep-close: ep, tag-send: ep, END | tag-send: {ep: ep, request: r}, ep-close: ep, END
        ep-close: {ep: ep, request: r}, END | ep-close: {ep: ep, request: r}, request-wait: r, END
        worker-flush: {worker: worker, request: r}, END | worker-flush: worker, END
        KEY, END | KEY, rkey-destroy: k, END
        KEY, ep-close: ep, rkey-destroy: k, END | KEY, put: k, rkey-destroy: k, ep-close: ep, END
        KEY, put: {rkey: k, request: r}, rkey-destroy: k, END \
            | KEY, put: {rkey: k, request: r}, ep-flush: ep, rkey-destroy: k, END
        tag-recv: {worker: worker, request: r}, request-wait: r, END \
            | tag-recv: {worker: worker, request: r}, request-cancel: r, request-wait: r, END
        KEY, get: {rkey: k, request: r}, rkey-destroy: k, END | KEY, get: k, rkey-destroy: k, END
        mem-map: {name: m, context: ctx}, END | mem-map: {name: m, context: ctx}, mem-unmap: m, END
        am-handler: worker, peer-am-send: {from: remote, worker: worker, id: 1}, am-recv: worker, END \
            | am-handler: worker, peer-am-send: {from: remote, worker: worker}, am-recv: worker, END
        BARE, ep-close: {ep: bare, force: true}, END | BARE, ep-close: {ep: ep, force: true}, END
        """)
    void anApplicationThatWouldFailWithoutTheBugIsRefusedAndItsTwinIsNot(String illegal, String legal) {
        assertThat(keepsRules(illegal)).isFalse();
        assertThat(keepsRules(legal)).isTrue();
    }

    @Test
    void generatedApplicationsKeepThem() {
        HuntTarget target = new HuntTarget("ucp", Overrides.NONE, PROVIDERS);
        assertThat(LongStream.range(0, 200)
                        .mapToObj(seed -> target.applicationOf(1 + seed * HuntTarget.SEEDS_PER_APPLICATION)))
                .allMatch(generated -> UcpRules.areKeptBy(generated.application()));
    }

    @Test
    void aShrunkApplicationIsCleanOnceItsBugIsFixed() {
        HuntTarget broken = new HuntTarget(
                "ucp", Overrides.NONE.withFixes(List.of(), List.of("ucp-worker-flush-freed-ep")), PROVIDERS);
        HuntTarget fixed = new HuntTarget("ucp", Overrides.NONE, PROVIDERS);
        long seed = LongStream.iterate(1, next -> next + HuntTarget.SEEDS_PER_APPLICATION)
                .limit(20_000)
                .filter(candidate -> crash(broken, candidate).isPresent())
                .findFirst()
                .orElseThrow();
        Generated start = broken.applicationOf(seed);
        Place place = Place.of(crash(broken, seed).orElseThrow());

        List<Witness> witnesses = new Shrinker(broken.applications(), broken.options(), place, start)
                .shrink(HuntTarget.runSeedOf(seed), 1_000);

        Scenario shrunk = Iterables.getLast(witnesses).application();
        assertThat(Steps.of(shrunk))
                .hasSizeLessThan(Steps.of(start.application()).size());
        assertThat(LongStream.rangeClosed(1, 20).mapToObj(fixed.runnerOf(shrunk)::run))
                .allMatch(Outcome::isClean);
    }

    /** The use of a freed endpoint by a worker flush, in an application that needs no setting for it. */
    private static Optional<Finding> crash(HuntTarget target, long seed) {
        Scenario application = target.applicationOf(seed).application();
        if (!application.settings().isEmpty()) {
            return Optional.empty();
        }
        return target.runnerOf(application).run(HuntTarget.runSeedOf(seed)).findings().stream()
                .filter(finding -> finding.kind() == Finding.Kind.USE_AFTER_FREE)
                .filter(finding -> finding.stack().toString().contains("ucp_worker_flush_progress"))
                .findFirst();
    }

    private static boolean keepsRules(String steps) {
        String setup = ("init: ctx, worker-create: {name: worker, context: ctx},"
                        + " ep-create: {name: ep, worker: worker, to: remote}, " + steps)
                .replace("KEY", "rkey-unpack: {name: k, ep: ep}")
                .replace("BARE", "ep-create: {name: bare, worker: worker, to: remote, err-mode: none}")
                .replace("END", "worker-destroy: worker, cleanup: ctx");
        return UcpRules.areKeptBy(
                LOADER.load("test.yaml", "format: 1\nprovider: ucp\npeers: [remote]\nsetup: [" + setup + "]"));
    }
}
