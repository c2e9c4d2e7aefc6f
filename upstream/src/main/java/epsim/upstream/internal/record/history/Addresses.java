package epsim.upstream.internal.record.history;

import com.google.common.collect.Table;
import com.google.common.collect.Tables;
import epsim.scenarios.internal.language.Keys;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Which peer each address and connection stands for. */
final class Addresses {
    private static final long ANYONE = -1;

    private final Table<Thing, Long, Peer> inserted = Tables.newCustomTable(new LinkedHashMap<>(), LinkedHashMap::new);
    private final Map<Long, Peer> servers = new LinkedHashMap<>();
    private int clients;

    /** A provider gives the number of a removed address to the next one, which then counts as the same peer. */
    Peer of(Thing av, long address) {
        Map<Long, Peer> known = inserted.row(av);
        Peer peer = known.getOrDefault(address, new Peer(Peer.Role.PEER, known.size()));
        known.put(address, peer);
        return peer;
    }

    /** Null if the endpoint has no addresses, or this is none. */
    @Nullable
    Peer seenBy(Thing endpoint, long address) {
        Thing av = endpoint.bound.get(Keys.BOUND_AV);
        return av == null || address == ANYONE ? null : of(av, address);
    }

    Peer server(long address) {
        return servers.computeIfAbsent(address, unused -> new Peer(Peer.Role.SERVER, servers.size()));
    }

    Peer newClient() {
        return new Peer(Peer.Role.CLIENT, clients++);
    }
}
