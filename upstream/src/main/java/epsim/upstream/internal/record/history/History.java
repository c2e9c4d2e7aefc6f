package epsim.upstream.internal.record.history;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.LinkedHashMultiset;
import com.google.common.collect.Maps;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import epsim.scenarios.internal.language.Key;
import epsim.scenarios.internal.language.Keys;
import epsim.scenarios.internal.language.Name;
import epsim.upstream.internal.record.log.Entry;
import epsim.upstream.internal.record.log.Flag;
import epsim.upstream.internal.record.log.Kind;
import epsim.upstream.internal.record.log.ProcessLog;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** What one process did, in the order of time. */
public final class History {
    public final ProcessLog log;
    public final Omissions omissions = new Omissions();

    final List<Event> events = new ArrayList<>();
    final List<Thing> things = new ArrayList<>();

    private final Map<Long, Thing> byNumber = new HashMap<>();
    private final Map<Long, Thing> byPointer = new HashMap<>();
    private final Map<Long, Thing> listenerOfRequest = new HashMap<>();
    private final Map<Thing, String> providers = new LinkedHashMap<>();
    private final Addresses addresses = new Addresses();
    private final Flights flights = new Flights();

    public History(ProcessLog log) {
        this.log = log;
        log.entries().forEach(this::read);
        // An object's step stands where the last of the calls that make it up was.
        things.forEach(thing -> events.add(new Event(opening(thing), thing, null, null)));
        events.sort(Comparator.comparingLong(event -> event.entry().time()));
    }

    /** libfabric's names for the providers of the domains, first those with the most calls. */
    public List<String> providers() {
        Multiset<String> calls = LinkedHashMultiset.create(providers.values());
        events.stream()
                .map(event -> providers.get(event.thing().domain))
                .filter(Objects::nonNull)
                .forEach(calls::add);
        return Multisets.copyHighestCountFirst(calls).elementSet().asList();
    }

    private static Entry opening(Thing thing) {
        Entry last = thing.completed;
        return new Entry(
                thing.opened.kind(),
                last.thread(),
                last.begin(),
                last.end(),
                last.object(),
                last.other(),
                0,
                thing.opened.flags(),
                thing.opened.size(),
                0,
                thing.opened.value(),
                0,
                last.locks(),
                thing.opened.frames(),
                thing.opened.name());
    }

    private void read(Entry entry) {
        Thing thing = byNumber.get(entry.object());
        boolean refusedClose = entry.kind() == Kind.CLOSE && entry.result() < 0;
        if (entry.kind() == Kind.UNMODELLED) {
            omissions.unmodelled(entry.name(), entry.value());
        } else if (entry.result() < 0 && !refusedClose && !mayFail(entry.kind())) {
            omissions.failed(entry);
        } else if (entry.kind().opens()) {
            open(entry, thing);
        } else if (thing != null) {
            call(entry, thing);
        }
    }

    private static boolean mayFail(Kind kind) {
        return kind == Kind.POLL || kind == Kind.CANCEL || kind.isFound();
    }

    private void open(Entry entry, @Nullable Thing domain) {
        boolean inDomain =
                !EnumSet.of(Kind.OPEN_DOMAIN, Kind.OPEN_EQ, Kind.OPEN_LISTENER).contains(entry.kind());
        if ((inDomain && domain == null) || (entry.other() == 0 && entry.end() != Entry.NEVER)) {
            return;
        }
        Thing thing = new Thing(entry, inDomain ? domain : null);
        Thing listener = listenerOfRequest.get(entry.address());
        if (thing.is(Kind.OPEN_LISTENER)) {
            thing.partner = addresses.newClient();
        } else if (entry.has(Flag.CONNECTS) && listener != null) {
            listenerOfRequest.remove(entry.address());
            thing.bound.put(Keys.REQUEST_OF, listener);
            thing.partner = listener.partner;
        } else if (entry.has(Flag.DATAGRAMS)) {
            omissions.unmodelled("the losses of an FI_EP_DGRAM endpoint", 1);
        }
        things.add(thing);
        if (entry.other() != 0) {
            byNumber.put(entry.other(), thing);
            byPointer.put(entry.context(), thing);
        }
    }

    private void call(Entry entry, Thing thing) {
        boolean first = !thing.used;
        thing.used |= entry.kind() != Kind.BIND && entry.kind() != Kind.MIN_FREE;
        switch (entry.kind()) {
            case PROVIDER -> providers.put(thing, entry.name());
            case OVERLAP -> thing.overlapped = true;
            case BIND -> bind(entry, thing);
            case MIN_FREE -> thing.minFree = OptionalLong.of(entry.size());
            case LISTEN -> thing.completed = first ? entry : thing.completed;
            case INSERT, REMOVE -> events.add(new Event(entry, thing, null, addresses.of(thing, entry.address())));
            case SEND, RECEIVE, WRITE, READ -> post(entry, thing);
            case CANCEL ->
                flights.cancelled(entry, thing).ifPresent(it -> events.add(new Event(entry, thing, it, null)));
            // A request that had an endpoint needs no step: a scenario rejects it when the listener closes.
            case REJECT ->
                Optional.ofNullable(listenerOfRequest.remove(entry.address()))
                        .ifPresent(it -> events.add(new Event(entry, thing, null, null)));
            case COMPLETION -> complete(entry, thing);
            default -> {
                note(entry, thing);
                events.add(new Event(entry, thing, null, null));
            }
        }
    }

    private void note(Entry entry, Thing thing) {
        Thing subject = byPointer.get(entry.context());
        switch (entry.kind()) {
            case CLOSE -> thing.closed = thing.closed == null && entry.result() == 0 ? entry : thing.closed;
            case SHUTDOWN -> thing.shutDown = thing.shutDown == null ? entry : thing.shutDown;
            case CONNECT -> thing.partner = addresses.server(entry.address());
            case COUNTED -> flights.counted(thing, entry.value());
            case DISCONNECTED -> omissions.error(entry);
            case REQUESTED -> Optional.ofNullable(subject).ifPresent(it -> listenerOfRequest.put(entry.address(), it));
            case CONNECTED -> Optional.ofNullable(subject).ifPresent(it -> it.connected = true);
            default -> {}
        }
    }

    private void bind(Entry entry, Thing thing) {
        Thing to = byNumber.get(entry.other());
        if (to == null) {
            return;
        }
        List<Key<Name>> keys = keysOf(entry, thing, to);
        if (thing.used) {
            omissions.unmodelled("a bind after an object's first use", 1);
        } else if (keys.isEmpty()) {
            omissions.unmodelled("the bind of " + thing.stem() + " to " + to.stem(), 1);
        } else {
            keys.forEach(key -> thing.bound.put(key, to));
            thing.completed = entry;
        }
    }

    private static List<Key<Name>> keysOf(Entry bind, Thing thing, Thing to) {
        if (thing.is(Kind.OPEN_REGION)) {
            return to.is(Kind.OPEN_ENDPOINT) ? List.of(Keys.REGION_ENDPOINT) : List.of();
        }
        if (thing.is(Kind.OPEN_LISTENER)) {
            return to.is(Kind.OPEN_EQ) ? List.of(Keys.EQ) : List.of();
        }
        if (!thing.is(Kind.OPEN_ENDPOINT)) {
            return List.of();
        }
        return switch (to.opened.kind()) {
            case OPEN_AV -> thing.opened.has(Flag.CONNECTS) ? List.of() : List.of(Keys.BOUND_AV);
            case OPEN_EQ -> thing.opened.has(Flag.CONNECTS) ? List.of(Keys.BOUND_EQ) : List.of();
            case OPEN_CQ -> chosen(bind, ImmutableMap.of(Flag.TRANSMITS, Keys.TX_CQ, Flag.RECEIVES, Keys.RX_CQ));
            case OPEN_COUNTER ->
                chosen(
                        bind,
                        ImmutableMap.of(
                                Flag.TRANSMITS, Keys.SEND_COUNTER,
                                Flag.RECEIVES, Keys.RECEIVE_COUNTER,
                                Flag.RMA, Keys.RMA_COUNTER,
                                Flag.REMOTE, Keys.TARGET_COUNTER));
            default -> List.of();
        };
    }

    private static List<Key<Name>> chosen(Entry bind, Map<Flag, Key<Name>> keys) {
        return List.copyOf(Maps.filterKeys(keys, bind::has).values());
    }

    private void post(Entry entry, Thing endpoint) {
        boolean receives = entry.kind() == Kind.RECEIVE;
        boolean claims = entry.has(Flag.CLAIM) && !entry.has(Flag.PEEK);
        boolean connects = endpoint.opened.has(Flag.CONNECTS);
        Operation peek = claims ? flights.claimed(entry.context()).orElse(null) : null;
        Peer peer =
                receives && !endpoint.opened.has(Flag.DIRECTED) ? null : addresses.seenBy(endpoint, entry.address());
        if (!endpoint.bound.containsKey(receives ? Keys.RX_CQ : Keys.TX_CQ)) {
            omissions.unmodelled(entry.name() + " on an endpoint with no CQ for it", 1);
        } else if (connects && entry.has(Flag.PEEK)) {
            omissions.unmodelled("a peek on a connected endpoint", 1);
        } else if (!receives && (connects ? endpoint.partner == null : peer == null)) {
            omissions.unmodelled(entry.name() + " with no peer", 1);
        } else if (!claims || peek != null) {
            if (entry.has(Flag.SILENT) && !entry.has(Flag.INJECT)) {
                omissions.unmodelled("the suppressing of a completion by FI_SELECTIVE_COMPLETION", 1);
            }
            Operation operation = new Operation(entry, endpoint, peer, peek);
            endpoint.connected |= !receives;
            flights.posted(operation);
            events.add(new Event(entry, endpoint, operation, null));
        }
    }

    private void complete(Entry entry, Thing cq) {
        Operation operation =
                entry.has(Flag.REMOTE) ? null : flights.completed(entry, cq).orElse(null);
        if (operation != null && operation.receives() && entry.result() == 0) {
            operation.source = addresses.seenBy(operation.endpoint, entry.address());
            operation.endpoint.connected = true;
        }
        if (entry.result() < 0 && (operation == null || operation.failed())) {
            omissions.error(entry);
        }
        events.add(new Event(entry, cq, operation, null));
    }
}
