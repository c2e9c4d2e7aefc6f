package epsim.upstream.internal.record.history;

import epsim.scenarios.internal.language.Key;
import epsim.scenarios.internal.language.Keys;
import epsim.scenarios.internal.language.Name;
import epsim.upstream.internal.record.log.Entry;
import epsim.upstream.internal.record.log.Flag;
import epsim.upstream.internal.record.log.Kind;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An object that the program opened. */
public final class Thing implements Named {
    public final Entry opened;

    /** Null for a domain, an EQ or a listener. */
    public final @Nullable Thing domain;

    /** What it is bound to, by the key that names that. */
    public final Map<Key<Name>, Thing> bound = new LinkedHashMap<>();

    /** The call that made it ready for use or, failing that, for the last time changed what it is bound to. */
    Entry completed;

    @Nullable
    Entry closed;

    @Nullable
    Entry shutDown;

    @Nullable
    Peer partner;

    /** Whether any call but those that set it up was made on it. */
    boolean used;

    boolean connected;
    boolean overlapped;
    OptionalLong minFree = OptionalLong.empty();

    Thing(Entry opened, @Nullable Thing domain) {
        this.opened = opened;
        this.domain = domain;
        completed = opened;
    }

    public boolean is(Kind opening) {
        return opened.kind() == opening;
    }

    /** When its close began. */
    public long closeTime() {
        return closed == null ? Long.MAX_VALUE : closed.begin();
    }

    public boolean isOpenAt(long time) {
        return completed.end() < time && time < closeTime();
    }

    public Optional<Entry> shutDown() {
        return Optional.ofNullable(shutDown);
    }

    /** The other end of a connected endpoint, or the client of a listener. */
    public Optional<Peer> partner() {
        return Optional.ofNullable(partner);
    }

    /** Whether the program saw the connection made, or used it. */
    public boolean wasConnected() {
        return connected;
    }

    /** Whether a peer of the scenario can reach this endpoint. */
    public boolean isReachable() {
        return !opened.has(Flag.CONNECTS) || (connected && partner != null);
    }

    /** Whether two calls in this domain overlapped against its threading level. */
    public boolean hadOverlap() {
        return overlapped;
    }

    public OptionalLong minFree() {
        return minFree;
    }

    public List<Thing> cqs() {
        return bound.values().stream()
                .filter(it -> it.is(Kind.OPEN_CQ))
                .distinct()
                .toList();
    }

    /** What must stay open for as long as it does. */
    public List<Thing> parents() {
        return Stream.concat(Stream.ofNullable(domain), bound.values().stream())
                .distinct()
                .toList();
    }

    @Override
    public String stem() {
        return switch (opened.kind()) {
            case OPEN_DOMAIN -> "dom";
            case OPEN_CQ -> "cq";
            case OPEN_COUNTER -> "counter";
            case OPEN_AV -> "av";
            case OPEN_EQ -> "eq";
            case OPEN_LISTENER -> "listener";
            case OPEN_REGION -> "mr";
            default -> bound.containsKey(Keys.REQUEST_OF) ? "accepted" : opened.has(Flag.CONNECTS) ? "conn" : "ep";
        };
    }
}
