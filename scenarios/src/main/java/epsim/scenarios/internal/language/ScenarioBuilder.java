package epsim.scenarios.internal.language;

import com.google.common.collect.ImmutableMap;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.core.Options;
import epsim.models.internal.catalogue.Catalogue;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/** Builds a {@link Scenario}; what is not set is as in a file that leaves the key out. */
public final class ScenarioBuilder {
    private String title = "";
    private Optional<Scenario.Status> status = Optional.empty();
    private String provider;
    private String version = Catalogue.LATEST;
    private List<String> withFixes = List.of();
    private List<String> withoutFixes = List.of();
    private Options.Memory memory = Options.Memory.ANY;
    private OptionalLong seeds = OptionalLong.empty();
    private Map<String, String> settings = ImmutableMap.of();
    private List<Scenario.Peer> peers = List.of();
    private List<Step> setup = List.of();
    private List<Scenario.ThreadSpec> threads = List.of();
    private List<Step> teardown = List.of();
    private List<Step> faults = List.of();
    private List<Expectation> expect = List.of();
    private List<Allowance> allow = List.of();
    private Origin origin = Origin.GENERATED;

    ScenarioBuilder(String provider) {
        this.provider = provider;
    }

    @CanIgnoreReturnValue
    public ScenarioBuilder title(String title) {
        this.title = title;
        return this;
    }

    @CanIgnoreReturnValue
    public ScenarioBuilder status(Optional<Scenario.Status> status) {
        this.status = status;
        return this;
    }

    @CanIgnoreReturnValue
    public ScenarioBuilder provider(String provider) {
        this.provider = provider;
        return this;
    }

    @CanIgnoreReturnValue
    public ScenarioBuilder version(String version) {
        this.version = version;
        return this;
    }

    @CanIgnoreReturnValue
    public ScenarioBuilder withFixes(List<String> withFixes) {
        this.withFixes = withFixes;
        return this;
    }

    @CanIgnoreReturnValue
    public ScenarioBuilder withoutFixes(List<String> withoutFixes) {
        this.withoutFixes = withoutFixes;
        return this;
    }

    @CanIgnoreReturnValue
    public ScenarioBuilder memory(Options.Memory memory) {
        this.memory = memory;
        return this;
    }

    @CanIgnoreReturnValue
    public ScenarioBuilder seeds(OptionalLong seeds) {
        this.seeds = seeds;
        return this;
    }

    @CanIgnoreReturnValue
    public ScenarioBuilder settings(Map<String, String> settings) {
        this.settings = settings;
        return this;
    }

    @CanIgnoreReturnValue
    public ScenarioBuilder peers(List<Scenario.Peer> peers) {
        this.peers = peers;
        return this;
    }

    @CanIgnoreReturnValue
    public ScenarioBuilder setup(List<Step> setup) {
        this.setup = setup;
        return this;
    }

    @CanIgnoreReturnValue
    public ScenarioBuilder threads(List<Scenario.ThreadSpec> threads) {
        this.threads = threads;
        return this;
    }

    @CanIgnoreReturnValue
    public ScenarioBuilder teardown(List<Step> teardown) {
        this.teardown = teardown;
        return this;
    }

    @CanIgnoreReturnValue
    public ScenarioBuilder faults(List<Step> faults) {
        this.faults = faults;
        return this;
    }

    @CanIgnoreReturnValue
    public ScenarioBuilder expect(List<Expectation> expect) {
        this.expect = expect;
        return this;
    }

    @CanIgnoreReturnValue
    public ScenarioBuilder allow(List<Allowance> allow) {
        this.allow = allow;
        return this;
    }

    @CanIgnoreReturnValue
    public ScenarioBuilder origin(Origin origin) {
        this.origin = origin;
        return this;
    }

    public Scenario build() {
        return new Scenario(
                title,
                status,
                provider,
                version,
                withFixes,
                withoutFixes,
                memory,
                seeds,
                settings,
                peers,
                setup,
                threads,
                teardown,
                faults,
                expect,
                allow,
                origin);
    }
}
