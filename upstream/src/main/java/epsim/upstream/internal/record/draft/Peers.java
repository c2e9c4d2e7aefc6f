package epsim.upstream.internal.record.draft;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.MultimapBuilder;
import com.google.common.collect.Multimaps;
import com.google.common.collect.Sets;
import epsim.scenarios.internal.language.Key;
import epsim.scenarios.internal.language.Keys;
import epsim.scenarios.internal.language.Name;
import epsim.scenarios.internal.language.Step;
import epsim.scenarios.internal.language.StepKind;
import epsim.scenarios.internal.language.Steps;
import epsim.upstream.internal.record.history.Named;
import epsim.upstream.internal.record.history.Operation;
import epsim.upstream.internal.record.history.Peer;
import epsim.upstream.internal.record.history.Thing;
import epsim.upstream.internal.record.log.Flag;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * The steps of the peers: they connect, and send what the program received. They do so as early as they like, so each
 * receive that is waited for must get a message that fits it in every order of the threads.
 */
final class Peers {
    private final ListMultimap<Peer, Draft> steps =
            MultimapBuilder.linkedHashKeys().arrayListValues().build();
    private final Map<Operation, Draft> posts = new LinkedHashMap<>();
    private final Map<Named, Draft> cancels = new HashMap<>();
    private final Map<Thing, Peer> usualPeers = new HashMap<>();
    private final Set<Peer> named = new HashSet<>();
    private final Arrivals arrivals;

    /** The insertions of addresses that come after a read, which could take in a message from a stranger. */
    private final Map<List<Named>, Draft> lateInsertions = new HashMap<>();

    /** The posts that end only once the peer has answered. */
    private final ListMultimap<Thing, Draft> questions = ArrayListMultimap.create();

    private boolean polled;
    private final Set<Long> tags = new HashSet<>();

    /** Whether receives that compete may be posted in another order, and whether one of those got no message. */
    private boolean racing;

    private boolean racingWithHungry;

    Peers(List<Draft> drafts, Arrivals arrivals) {
        this.arrivals = arrivals;
        drafts.forEach(this::note);
        steps.putAll(arrivals.writes);
        ListMultimap<Inbox, Operation> receives = Multimaps.index(posts.keySet(), this::inboxOf);
        Multimaps.asMap(Multimaps.index(arrivals.messages, message -> inboxOf(message.receive())))
                .forEach((inbox, messages) -> fill(inbox, receives.get(inbox), messages));
    }

    /** Each peer that is named, with its steps. */
    Map<Peer, List<Draft>> all() {
        Map<Peer, List<Draft>> all =
                new TreeMap<>(Comparator.comparing(Peer::role).thenComparingInt(Peer::index));
        Sets.union(named, steps.keySet()).forEach(peer -> all.put(peer, inOrder(peer)));
        return all;
    }

    /** Whether a receive could lose its message to another while the next one is held back, or never comes. */
    boolean needReceivesInOrder() {
        boolean heldBack = steps.values().stream().anyMatch(step -> step.waits() || step.is(StepKind.SLEEP))
                || steps.values().stream().map(step -> step.names).distinct().count() > 1;
        return racingWithHungry || (racing && heldBack);
    }

    /** In the order in which the program needed them, so that none waits for something that comes after a later one. */
    private List<Draft> inOrder(Peer peer) {
        List<Draft> sorted = new ArrayList<>(steps.get(peer));
        sorted.sort(Comparator.comparingLong(draft -> draft.end));
        return sorted;
    }

    private void note(Draft draft) {
        Iterables.filter(draft.names.values(), Peer.class).forEach(named::add);
        for (Key<Name> key : List.of(Keys.REQUEST_OF, Keys.LISTENER)) {
            for (Named listener : draft.names.get(key)) {
                Draft connect = Arrivals.remote(Step.of(StepKind.PEER_CONNECT), draft.begin);
                connect.names.put(Keys.LISTENER, listener);
                steps.put(((Thing) listener).partner().orElseThrow(), connect);
            }
        }
        polled |= draft.is(StepKind.POLL);
        if (polled && draft.is(StepKind.INSERT_ADDRESS)) {
            lateInsertions.putIfAbsent(List.copyOf(draft.names.values()), draft);
        }
        draft.names.get(Keys.OPERATION).forEach(operation -> cancels.put(operation, draft));
        if (draft.makes instanceof Operation operation) {
            Steps.tagOf(draft.step).ifPresent(tags::add);
            if (operation.receives()) {
                posts.put(operation, draft);
            }
            if (operation.completion().isPresent()
                    && (draft.is(StepKind.READ) || draft.step.has(Keys.DELIVERY_COMPLETE))) {
                questions.put(operation.endpoint, draft);
            }
            operation.source().ifPresent(peer -> usualPeers.putIfAbsent(operation.endpoint, peer));
        }
    }

    private Inbox inboxOf(Operation receive) {
        return Inbox.of(receive, postOf(receive));
    }

    private Draft postOf(Operation receive) {
        return requireNonNull(posts.get(receive));
    }

    private Peer senderOf(Operation receive) {
        return receive.endpoint
                .partner()
                .or(receive::source)
                .orElse(usualPeers.getOrDefault(receive.endpoint, Peer.FIRST));
    }

    private void fill(Inbox inbox, List<Operation> all, List<Arrivals.Message> messages) {
        List<Operation> receives = all.stream()
                .filter(receive -> !receive.post.has(Flag.PEEK) || arrivals.filled(receive))
                .toList();
        long senders = receives.stream().map(this::senderOf).distinct().count();
        boolean directed = receives.stream().allMatch(receive -> receive.peer != null);
        if (senders > 1 && !directed) {
            receives.forEach(receive -> postOf(receive).names.removeAll(Keys.FROM));
        }
        List<Operation> hungry = receives.stream()
                .filter(receive -> !arrivals.filled(receive) && !receive.post.has(Flag.MULTI_RECEIVE))
                .toList();
        boolean posted = arePostedInOrder(receives);
        racing |= !posted;
        racingWithHungry |= !posted && !hungry.isEmpty();
        boolean inOrder = posted
                && (senders == 1 || directed)
                && receives.stream().allMatch(it -> postOf(it).is(StepKind.RECEIVE));
        long smallest = receives.stream()
                .filter(receive -> !receive.post.has(Flag.PEEK))
                .mapToLong(receive -> Calls.bytes(receive.post.size()))
                .min()
                .orElse(Long.MAX_VALUE);
        // Messages are matched in the order of the receives, whichever completion was read first.
        Iterator<Long> times =
                messages.stream().map(Arrivals.Message::time).sorted().iterator();
        List<Arrivals.Message> sorted = new ArrayList<>(messages);
        sorted.sort(Comparator.comparingLong(message -> message.receive().post.begin()));
        Set<Operation> disarmed = new HashSet<>();
        for (Arrivals.Message message : sorted) {
            Operation receive = message.receive();
            long room = inOrder ? Calls.bytes(receive.post.size()) : smallest;
            Draft send = send(inbox, Math.min(message.size(), room), times.next());
            send.step = send.step.with(Keys.DATA, message.data());
            for (Operation rival : hungry) {
                boolean competes = !postOf(rival).follows(postOf(receive))
                        && (!directed || senderOf(rival).equals(senderOf(receive)));
                if (competes && disarmed.add(rival)) {
                    disarm(inbox, rival, send, smallest);
                }
            }
            if (mustFindReceive(receive)) {
                send.after.add(postOf(receive));
            }
            Thing av = receive.endpoint.bound.get(Keys.BOUND_AV);
            if (av != null && receive.peer != null) {
                Optional.ofNullable(lateInsertions.remove(List.of(av, receive.peer)))
                        .ifPresent(send.after::add);
            }
            steps.put(senderOf(receive), send);
            letArrive(receive, send);
        }
    }

    /** No step waits for a message that has no receive. But a long sleep ends only once nothing else can happen. */
    private void letArrive(Operation peek, Draft send) {
        Draft lead = postOf(peek).lead;
        if (lead != null) {
            Draft sleep = Arrivals.remote(Step.of(StepKind.SLEEP, Keys.TIME, Waits.PATIENCE), send.end);
            sleep.remarks.add(Remark.ARRIVAL);
            steps.put(senderOf(peek), sleep);
            lead.until.add(sleep);
        }
    }

    /** A message with no receive is an error without resource management, and on tcp holds up the answers behind it. */
    private boolean mustFindReceive(Operation receive) {
        return requireNonNull(receive.endpoint.domain).opened.has(Flag.UNMANAGED)
                || questions.get(receive.endpoint).stream().anyMatch(question -> !question.follows(postOf(receive)));
    }

    private boolean arePostedInOrder(List<Operation> receives) {
        return IntStream.range(1, receives.size())
                .allMatch(index -> postOf(receives.get(index)).follows(postOf(receives.get(index - 1))));
    }

    /** Keeps a receive that got no message from taking this one. */
    private void disarm(Inbox inbox, Operation rival, Draft send, long size) {
        Draft post = postOf(rival);
        Draft cancel = cancels.get(rival);
        if (inbox.tag().isPresent()) {
            post.step = post.step.with(
                    Keys.TAG,
                    LongStream.iterate(1, tag -> tag + 1)
                            .filter(tag -> !tags.contains(tag))
                            .findFirst()
                            .orElseThrow());
            post.remarks.add(Remark.TAG_CHANGED);
        } else if (cancel != null && cancel.end < send.end) {
            send.after.removeIf(earlier -> earlier.thread == cancel.thread && cancel.follows(earlier));
            send.after.add(cancel);
        } else {
            Draft extra = send(inbox, Math.min(size, send.step.get(Keys.SIZE)), send.end);
            extra.remarks.add(Remark.EXTRA_MESSAGE);
            if (post.end < send.end && mustFindReceive(rival)) {
                extra.after.add(post);
            }
            send.step = extra.step.with(Keys.DATA, send.step.get(Keys.DATA));
            steps.put(senderOf(rival), extra);
        }
    }

    private static Draft send(Inbox inbox, long size, long time) {
        Step step = Step.of(StepKind.PEER_SEND, Keys.SIZE, size);
        Draft send = Arrivals.remote(
                inbox.tag().isPresent() ? step.with(Keys.TAG, inbox.tag().getAsLong()) : step, time);
        send.names.put(Keys.RECEIVER, inbox.endpoint());
        return send;
    }
}
