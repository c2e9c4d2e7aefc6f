package epsim.upstream.internal.record.draft;

import static java.util.Objects.requireNonNull;

import epsim.models.fabric.Errno;
import epsim.scenarios.internal.language.Keys;
import epsim.scenarios.internal.language.Result;
import epsim.scenarios.internal.language.Step;
import epsim.scenarios.internal.language.StepKind;
import epsim.upstream.internal.record.history.Event;
import epsim.upstream.internal.record.history.Named;
import epsim.upstream.internal.record.history.Operation;
import epsim.upstream.internal.record.history.Peer;
import epsim.upstream.internal.record.history.Selection;
import epsim.upstream.internal.record.history.Thing;
import epsim.upstream.internal.record.log.Entry;
import epsim.upstream.internal.record.log.Flag;
import epsim.upstream.internal.record.log.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The steps for calls other than polls. It is given them in the order of time. */
final class Calls {
    /** A longer buffer takes no other path through a provider, and an exported program has to fill it. */
    private static final long MOST_BYTES = 64 << 20;

    private final Selection selection;
    private final List<Draft> drafts = new ArrayList<>();
    private final Map<Integer, Draft> latest = new HashMap<>();
    private final Set<Address> inserted = new HashSet<>();
    private final Set<Thing> enabled = new HashSet<>();

    private record Address(Thing av, Peer peer) {}

    private record Buffer(Thing region) implements Named {
        @Override
        public String stem() {
            return "buffer";
        }
    }

    private Calls(Selection selection) {
        this.selection = selection;
    }

    static List<Draft> of(Selection selection) {
        Calls calls = new Calls(selection);
        selection.around().stream().filter(selection::shows).forEach(calls::add);
        return calls.drafts;
    }

    static long bytes(long size) {
        return size < 0 ? MOST_BYTES : Math.min(size, MOST_BYTES);
    }

    private void add(Event event) {
        Entry entry = event.entry();
        Thing thing = event.thing();
        if (entry.kind().opens()) {
            open(entry, thing);
            return;
        }
        switch (entry.kind()) {
            case ENABLE -> enable(entry, thing);
            case CLOSE -> close(entry, thing);
            case INSERT -> insert(entry, new Address(thing, requireNonNull(event.peer())));
            case REMOVE -> remove(entry, new Address(thing, requireNonNull(event.peer())));
            case CONNECT, ACCEPT -> connect(entry, thing);
            case REJECT ->
                draft(StepKind.REJECT, entry).on(Keys.LISTENER, thing).uses.addAll(thing.parents());
            case SHUTDOWN -> shutDown(entry, thing);
            case SIGNAL -> signal(entry, thing);
            case SEND, RECEIVE, WRITE, READ -> post(requireNonNull(event.operation()));
            case CANCEL -> cancel(entry, requireNonNull(event.operation()));
            default -> {}
        }
    }

    private Draft draft(StepKind kind, Entry entry) {
        return draft(Step.of(kind), entry);
    }

    private Draft draft(Step step, Entry entry) {
        Draft draft = new Draft(step, entry);
        if (entry.end() == Entry.NEVER) {
            draft.remarks.add(Remark.NEVER_RETURNED);
        }
        drafts.add(draft);
        latest.put(entry.thread(), draft);
        return draft;
    }

    private void open(Entry entry, Thing thing) {
        if (thing.is(Kind.OPEN_REGION)) {
            draft(Step.of(StepKind.ALLOCATE, Keys.CAPACITY, Math.max(bytes(entry.size()), 1)), entry).makes =
                    new Buffer(thing);
        }
        Draft draft = draft(Openings.step(entry, thing), entry);
        draft.makes = thing;
        draft.changes.add(thing);
        if (thing.domain != null) {
            draft.on(Keys.DOMAIN, thing.domain);
        }
        thing.bound.forEach(draft::on);
        // Waiting for a request reads the listener's EQ.
        Optional.ofNullable(thing.bound.get(Keys.REQUEST_OF)).ifPresent(it -> draft.uses.addAll(it.parents()));
        if (thing.is(Kind.OPEN_REGION)) {
            draft.names.put(Keys.REGISTERED, new Buffer(thing));
        }
    }

    /** It is a part of the opening step if that comes just before. */
    private void enable(Entry entry, Thing thing) {
        if (!thing.is(Kind.OPEN_ENDPOINT) || !enabled.add(thing)) {
            return;
        }
        Draft last = latest.get(entry.thread());
        if (last != null && last.makes == thing && last.held.equals(entry.locks())) {
            last.step = last.step.with(Keys.ENABLED, true);
            last.end = entry.kind() == Kind.ENABLE ? entry.end() : last.end;
        } else {
            draft(StepKind.ENABLE, entry).on(Keys.ENDPOINT, thing).changes.add(thing);
        }
    }

    private void close(Entry entry, Thing thing) {
        Step step = Step.of(StepKind.CLOSE);
        if ((entry.result() == Errno.EBUSY.result() || entry.end() == Entry.NEVER)
                && selection.things().anyMatch(it -> needs(it, thing) && it.isOpenAt(entry.begin()))) {
            step = step.expecting(Result.of(Errno.EBUSY));
        } else if (entry.result() < 0 && !isLastWord(entry, thing)) {
            selection.history.omissions.failedOnce(entry);
            return;
        }
        Draft draft = draft(step, entry).on(Keys.OBJECT, thing);
        if (entry.result() < 0 && step.result().isEmpty()) {
            draft.remarks.add(Remark.CLOSE_FAILED);
        }
        draft.changes.add(thing);
        thing.parents().stream().filter(parent -> needs(thing, parent)).forEach(draft.uses::add);
    }

    /** A domain that the program is done with should have closed. The model may show why it did not. */
    private boolean isLastWord(Entry close, Thing thing) {
        return thing.is(Kind.OPEN_DOMAIN)
                && selection.around().stream()
                        .noneMatch(event -> event.entry().time() > close.end()
                                && (event.thing() == thing || event.thing().domain == thing));
    }

    /** An endpoint may outlive the listener that it came from. */
    private static boolean needs(Thing thing, Thing parent) {
        return thing.parents().contains(parent) && !parent.is(Kind.OPEN_LISTENER);
    }

    private void insert(Entry entry, Address address) {
        if (inserted.add(address)) {
            change(StepKind.INSERT_ADDRESS, entry, address);
        }
    }

    private void remove(Entry entry, Address address) {
        if (inserted.remove(address)) {
            change(StepKind.REMOVE_ADDRESS, entry, address);
        }
    }

    private void change(StepKind kind, Entry entry, Address address) {
        Draft draft = draft(kind, entry).on(Keys.AV, address.av());
        draft.names.put(Keys.PEER, address.peer());
        draft.changes.add(address);
    }

    /** The peer answers by itself, so the step can wait for the connection wherever the program did. */
    private void connect(Entry entry, Thing endpoint) {
        boolean accepts = entry.kind() == Kind.ACCEPT;
        if (!endpoint.opened.has(Flag.CONNECTS) || accepts != endpoint.bound.containsKey(Keys.REQUEST_OF)) {
            return;
        }
        enabled.add(endpoint);
        Step step =
                Step.of(accepts ? StepKind.ACCEPT : StepKind.CONNECT, Keys.AWAIT_CONNECTION, endpoint.wasConnected());
        Draft draft = draft(step, entry).on(accepts ? Keys.ACCEPTING : Keys.MSG_ENDPOINT, endpoint);
        draft.changes.add(endpoint);
        if (!accepts) {
            draft.names.put(Keys.CONNECT_TO, endpoint.partner().orElseThrow());
        }
    }

    private void shutDown(Entry entry, Thing endpoint) {
        if (endpoint.opened.has(Flag.CONNECTS)) {
            Step step = Step.of(StepKind.SHUTDOWN);
            boolean first = endpoint.wasConnected() && endpoint.shutDown().equals(Optional.of(entry));
            draft(first ? step : step.expecting(Result.ANY), entry)
                    .on(Keys.MSG_ENDPOINT, endpoint)
                    .changes
                    .add(endpoint);
        }
    }

    private void signal(Entry entry, Thing cq) {
        if (cq.opened.has(Flag.WAIT_OBJECT)) {
            draft(StepKind.SIGNAL_CQ, entry).on(Keys.CQ, cq);
        }
    }

    private void post(Operation operation) {
        Entry entry = operation.post;
        Thing endpoint = operation.endpoint;
        // Some providers take a receive before the connection enables the endpoint.
        enable(entry, endpoint);
        Thing av = endpoint.bound.get(Keys.BOUND_AV);
        Address address =
                av == null || operation.peer == null || operation.peek != null ? null : new Address(av, operation.peer);
        if (address != null) {
            insert(entry, address);
        }
        Draft lead = entry.has(Flag.PEEK) && operation.tookMessage()
                ? draft(StepKind.POLL, entry).on(Keys.CQS, requireNonNull(endpoint.bound.get(Keys.RX_CQ)))
                : null;
        Step step = Posts.step(operation, selection.tagOf(operation));
        boolean late =
                endpoint.shutDown().filter(it -> it.begin() < entry.end()).isPresent();
        Draft draft = draft(late ? step.expecting(Result.ANY) : step, entry);
        transfersOn(draft, endpoint);
        draft.lead = lead;
        draft.operations.add(operation);
        draft.changes.add(operation);
        if (operation.peek != null) {
            draft.name(Keys.CLAIMED, operation);
            draft.uses.add(operation.peek);
            return;
        }
        draft.names.put(Keys.ENDPOINT, endpoint);
        draft.makes = operation;
        if (address != null) {
            draft.names.put(operation.receives() || draft.is(StepKind.READ) ? Keys.FROM : Keys.TO, address.peer());
            draft.uses.add(address);
        }
    }

    private void cancel(Entry entry, Operation operation) {
        Draft draft = draft(StepKind.CANCEL, entry);
        transfersOn(draft, operation.endpoint);
        draft.name(Keys.OPERATION, operation);
        draft.uses.add(operation);
    }

    /** After {@code -FI_EAGAIN} the step reads the endpoint's CQs. */
    private static void transfersOn(Draft draft, Thing endpoint) {
        draft.uses.add(endpoint);
        draft.uses.addAll(endpoint.cqs());
    }
}
