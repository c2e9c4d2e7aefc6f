package epsim.explore.internal.generate.fabric;

import epsim.explore.internal.generate.fabric.UsageProfile.Behaviour;
import epsim.scenarios.internal.language.Key;
import epsim.scenarios.internal.language.Keys;
import epsim.scenarios.internal.language.Name;
import epsim.scenarios.internal.language.Step;
import epsim.scenarios.internal.language.StepKind;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;

/** A region that peers write and read through one endpoint. Its memory outlasts the endpoint, and the region need not. */
final class TargetMemory {
    private final Surroundings at;
    private final String buffer;
    private final String region;
    private boolean regionIsOpen = true;
    private int writesWithData;

    TargetMemory(Surroundings at) {
        this.at = at;
        buffer = at.names().next("buf");
        region = at.names().next("mr");
    }

    List<Step> opening() {
        return List.of(
                Step.making(StepKind.ALLOCATE, buffer)
                        .with(Keys.CAPACITY, Collections.max(at.usage().sizes())),
                Step.making(StepKind.REGISTER_MEMORY, region)
                        .with(Keys.DOMAIN, at.bound().domain())
                        .with(Keys.REGISTERED, Name.of(buffer))
                        .with(Keys.REMOTE, true));
    }

    /** What follows the endpoint's close. */
    List<Step> closing(Function<String, Name> naming) {
        Step free = Step.of(StepKind.FREE, Keys.MEMORY, naming.apply(buffer));
        return regionIsOpen ? List.of(Step.of(StepKind.CLOSE, Keys.OBJECT, naming.apply(region)), free) : List.of(free);
    }

    void offerTo(Moves moves, Traffic traffic) {
        moves.offer(3, at.hasFreePeers(), () -> at.peerTransfers(write(at.sometimes(Behaviour.CARRIES_DATA))));
        moves.offer(1, at.hasFreePeers(), () -> at.peerTransfers(access(StepKind.PEER_READ, Keys.READ_THROUGH)));
        // A peer's access to a closed region may end the connection, and with it what the application waits for.
        moves.offer(1, at.hasFreePeers() && regionIsOpen && !at.usage().mayWait(), () -> closeRegion(traffic));
        // A CQ counts the writes to all its endpoints.
        moves.offer(
                3,
                traffic.isUp()
                        && at.partners().inStep()
                        && at.has(Behaviour.CARRIES_DATA)
                        && !at.has(Behaviour.SHARES_QUEUES),
                this::awaitWrites);
    }

    private void closeRegion(Traffic traffic) {
        traffic.mayLoseConnection();
        at.use().add(Step.of(StepKind.CLOSE, Keys.OBJECT, Name.of(region)));
        regionIsOpen = false;
    }

    private void awaitWrites() {
        Step write = write(true);
        at.peerTransfers(write);
        writesWithData += write.get(Keys.COUNT);
        at.use()
                .add(Step.of(StepKind.POLL)
                        .withAll(Keys.CQS, at.bound().cqs())
                        .with(Keys.REMOTE_WRITES, writesWithData));
    }

    private Step write(boolean withData) {
        return access(StepKind.PEER_WRITE, Keys.RECEIVER)
                .with(Keys.DATA, withData)
                .with(Keys.DELIVERY_COMPLETE, at.hasFreePeers() && at.sometimes(Behaviour.AWAITS_DELIVERY));
    }

    private Step access(StepKind kind, Key<Name> through) {
        return Step.of(kind, through, at.endpoint())
                .with(Keys.REGION, Name.of(region))
                .with(Keys.SIZE, at.someSize())
                .with(Keys.COUNT, at.someCount());
    }
}
