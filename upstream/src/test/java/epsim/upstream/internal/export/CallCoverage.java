package epsim.upstream.internal.export;

import static epsim.models.fabric.Fabric.Feature.COUNTERS;
import static epsim.models.fabric.Fabric.Feature.DELIVERY_COMPLETE;
import static epsim.models.fabric.Fabric.Feature.INJECT;
import static epsim.models.fabric.Fabric.Feature.PASSIVE_ENDPOINTS;
import static epsim.models.fabric.Fabric.Feature.PEEK;
import static epsim.models.fabric.Fabric.Feature.REMOTE_DATA;
import static epsim.models.fabric.Fabric.Feature.RMA_TARGET;
import static epsim.models.fabric.Fabric.Feature.RMA_WRITE;
import static epsim.models.fabric.Fabric.Feature.TAGGED;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import epsim.explore.internal.target.ScenarioTarget;
import epsim.models.fabric.Fabric.Feature;
import epsim.scenarios.internal.interpreter.Interpreter;
import epsim.scenarios.internal.language.Scenario;
import epsim.scenarios.internal.language.Steps;
import epsim.scenarios.internal.language.read.ScenarioLoader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * The calls that a sample must reach, and the written applications that see to it. Generated ones make most of them too, but
 * not among the first few.
 */
final class CallCoverage {
    private static final List<String> WRITTEN =
            List.of("sends", "tagged-sends", "counters", "writes", "target", "peeks", "listener");

    /** What a program prints, each with all that a model must offer for it. */
    private static final List<Calls> CALLS = List.of(
            new Calls(
                    EnumSet.of(INJECT, REMOTE_DATA, DELIVERY_COMPLETE),
                    "fi_inject( fi_injectdata( fi_senddata( fi_sendmsg("),
            new Calls(
                    EnumSet.of(INJECT, REMOTE_DATA, DELIVERY_COMPLETE, TAGGED),
                    "fi_tinject( fi_tinjectdata( fi_tsenddata( fi_tsendmsg("),
            new Calls(EnumSet.of(COUNTERS), "fi_cntr_open( fi_cntr_read( fi_cntr_wait("),
            new Calls(
                    EnumSet.of(INJECT, REMOTE_DATA, DELIVERY_COMPLETE, COUNTERS, RMA_WRITE),
                    "fi_write( fi_writedata( fi_writemsg( inject_write"),
            new Calls(EnumSet.of(REMOTE_DATA, DELIVERY_COMPLETE, RMA_TARGET), "reads writes peer's"),
            new Calls(EnumSet.of(PEEK), "fi_trecvmsg("),
            new Calls(
                    EnumSet.of(PASSIVE_ENDPOINTS),
                    "fi_passive_ep( fi_listen( connects FI_CONNREQ fi_reject( fi_accept("));

    private record Calls(Set<Feature> needs, String words) {}

    private final String provider;
    private final String release;
    private final Set<Feature> features;

    CallCoverage(String provider, String release) {
        this.provider = provider;
        this.release = release;
        ScenarioTarget blank = Sample.blank(provider, release);
        features = Interpreter.features(blank.provider(), blank.build());
    }

    /** Those that this release of the model can run. */
    List<ScenarioTarget> applications() throws IOException {
        List<ScenarioTarget> applications = new ArrayList<>();
        for (String name : WRITTEN) {
            String text = Resources.toString(
                            Resources.getResource(CallCoverage.class, "calls/" + name + ".yaml"), UTF_8)
                    .replaceFirst("provider: .*", "provider: " + provider + "\nversion: " + release);
            Scenario application = new ScenarioLoader(Targets.PROVIDERS).load(name + ".yaml", text);
            if (Steps.of(application).stream().allMatch(step -> features.containsAll(step.features()))) {
                applications.add(Targets.target(application));
            }
        }
        return applications;
    }

    /** The calls that the model offers, and that none of these programs has printed. */
    List<String> missingFrom(List<String> outputs) {
        return CALLS.stream()
                .filter(calls -> features.containsAll(calls.needs()))
                .flatMap(calls -> Splitter.on(' ').splitToStream(calls.words()))
                .filter(word -> outputs.stream().noneMatch(output -> output.contains(word)))
                .toList();
    }
}
