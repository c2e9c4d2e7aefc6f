package epsim.upstream.internal.record.draft;

import com.google.common.collect.ImmutableMap;
import epsim.models.fabric.Domain;
import epsim.models.fabric.Endpoint;
import epsim.scenarios.internal.language.Keys;
import epsim.scenarios.internal.language.Step;
import epsim.scenarios.internal.language.StepKind;
import epsim.upstream.internal.record.history.Thing;
import epsim.upstream.internal.record.log.Entry;
import epsim.upstream.internal.record.log.Flag;
import java.util.Optional;

/** The step that opens an object, but for its names. */
final class Openings {
    private static final int MOST_CQ_ENTRIES = 100_000;

    /** By the values of {@code enum fi_threading}. */
    private static final ImmutableMap<Long, Domain.Threading> LEVELS = ImmutableMap.of(
            2L, Domain.Threading.FID,
            3L, Domain.Threading.DOMAIN,
            4L, Domain.Threading.COMPLETION,
            5L, Domain.Threading.ENDPOINT);

    private Openings() {}

    static Domain.Threading threadingOf(Thing domain) {
        return LEVELS.getOrDefault(domain.opened.value(), Domain.Threading.SAFE);
    }

    static Step step(Entry entry, Thing thing) {
        boolean waitObject = entry.has(Flag.WAIT_OBJECT);
        return switch (entry.kind()) {
            case OPEN_DOMAIN ->
                Step.of(StepKind.OPEN_DOMAIN, Keys.THREADING, threadingOf(thing))
                        .with(Keys.PROGRESS, progressOf(entry))
                        .with(Keys.RESOURCE_MANAGEMENT, !entry.has(Flag.UNMANAGED))
                        .with(Keys.SOURCE_ADDRESSES, entry.has(Flag.SOURCES));
            case OPEN_CQ ->
                Step.of(StepKind.OPEN_CQ, Keys.WAIT_OBJECT, waitObject)
                        .withOptional(
                                Keys.CQ_SIZE,
                                Optional.of((int) Math.min(Calls.bytes(entry.size()), MOST_CQ_ENTRIES))
                                        .filter(size -> size > 0));
            case OPEN_COUNTER -> Step.of(StepKind.OPEN_COUNTER, Keys.WAIT_OBJECT, waitObject);
            case OPEN_AV -> Step.of(StepKind.OPEN_AV);
            case OPEN_EQ -> Step.of(StepKind.OPEN_EQ);
            case OPEN_LISTENER -> Step.of(StepKind.LISTEN);
            case OPEN_REGION -> Step.of(StepKind.REGISTER_MEMORY, Keys.REMOTE, entry.has(Flag.REMOTE));
            default ->
                Step.of(StepKind.OPEN_ENDPOINT, Keys.ENABLED, false)
                        .with(Keys.TYPE, entry.has(Flag.CONNECTS) ? Endpoint.Type.MSG : Endpoint.Type.RDM);
        };
    }

    private static Domain.Progress progressOf(Entry domain) {
        if (domain.has(Flag.CONTROL_UNIFIED)) {
            return Domain.Progress.CONTROL_UNIFIED;
        }
        return domain.has(Flag.AUTO_PROGRESS) ? Domain.Progress.AUTO : Domain.Progress.MANUAL;
    }
}
