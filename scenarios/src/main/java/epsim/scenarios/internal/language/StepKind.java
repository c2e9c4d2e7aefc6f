package epsim.scenarios.internal.language;

import static epsim.scenarios.internal.language.Keys.newName;
import static epsim.scenarios.internal.language.StepDescription.Section.FAULTS;
import static epsim.scenarios.internal.language.StepDescription.Section.LOCAL;
import static epsim.scenarios.internal.language.StepDescription.Section.PEERS;
import static epsim.scenarios.internal.language.StepDescription.call;
import static epsim.scenarios.internal.language.StepDescription.plain;
import static epsim.scenarios.internal.language.StepDescription.transfer;

import epsim.models.fabric.Fabric.Feature;
import java.util.List;

/**
 * Every step, described once. Reading, writing, the JSON Schema, the checks of names and features, renaming and shrinking
 * all follow these descriptions. docs/scenarios.md says what each step means, and docs/extending.md how to add one.
 */
public enum StepKind {
    OPEN_DOMAIN(call(
                    "domain",
                    "fi_domain.",
                    newName(Kinds.DOMAIN),
                    Keys.THREADING,
                    Keys.PROGRESS,
                    Keys.RESOURCE_MANAGEMENT,
                    Keys.SOURCE_ADDRESSES)
            .simplerWithout(Keys.THREADING, Keys.PROGRESS, Keys.RESOURCE_MANAGEMENT, Keys.SOURCE_ADDRESSES)
            .simplerWithout(Keys.PROGRESS, Keys.RESOURCE_MANAGEMENT, Keys.SOURCE_ADDRESSES)
            .simplerWithout(Keys.THREADING, Keys.RESOURCE_MANAGEMENT, Keys.SOURCE_ADDRESSES)
            .simplerWithout(Keys.THREADING, Keys.PROGRESS)),
    OPEN_CQ(call("cq", "fi_cq_open.", newName(Kinds.CQ), Keys.DOMAIN, Keys.WAIT_OBJECT, Keys.CQ_SIZE)
            .simplerWithout(Keys.WAIT_OBJECT)
            .simplerWithout(Keys.CQ_SIZE)),
    OPEN_COUNTER(call("counter", "fi_cntr_open.", newName(Kinds.COUNTER), Keys.DOMAIN, Keys.WAIT_OBJECT)
            .needs(Feature.COUNTERS)
            .simplerWithout(Keys.WAIT_OBJECT)),
    OPEN_AV(call("av", "fi_av_open.", newName(Kinds.AV), Keys.DOMAIN)),
    OPEN_EQ(call("eq", "fi_eq_open.", newName(Kinds.EQ)).needs(Feature.CONNECTED_ENDPOINTS)),
    OPEN_ENDPOINT(call(
                    "endpoint",
                    "Opens, binds and enables an endpoint.",
                    newName(Kinds.ENDPOINT),
                    Keys.DOMAIN,
                    Keys.BOTH_CQS,
                    Keys.TX_CQ,
                    Keys.RX_CQ,
                    Keys.BOUND_AV,
                    Keys.BOUND_EQ,
                    Keys.TYPE,
                    Keys.ENABLED,
                    Keys.REQUEST_OF,
                    Keys.SEND_COUNTER,
                    Keys.RECEIVE_COUNTER,
                    Keys.RMA_COUNTER,
                    Keys.TARGET_COUNTER)
            .simplerWithout(Keys.SEND_COUNTER, Keys.RECEIVE_COUNTER, Keys.RMA_COUNTER, Keys.TARGET_COUNTER)
            .simplerWithout(Keys.SEND_COUNTER)
            .simplerWithout(Keys.RECEIVE_COUNTER)
            .simplerWithout(Keys.RMA_COUNTER)
            .simplerWithout(Keys.TARGET_COUNTER)),
    ENABLE(call("enable", "fi_enable.", Keys.ENDPOINT)),
    ALLOCATE(plain("buffer", "Allocates memory of the application.", newName(Kinds.BUFFER), Keys.CAPACITY)),
    REGISTER_MEMORY(
            call("mr", "fi_mr_reg.", newName(Kinds.MR), Keys.DOMAIN, Keys.REGISTERED, Keys.REMOTE, Keys.REGION_ENDPOINT)
                    .simplerWithout(Keys.REMOTE)
                    .simplerWithout(Keys.REGION_ENDPOINT)),
    FREE(plain("free", "Frees memory of the application.", Keys.MEMORY)),
    CLOSE(call("close", "fi_close.", Keys.OBJECT, Keys.RETRY)),
    INSERT_ADDRESS(call("insert-address", "fi_av_insert.", Keys.AV, Keys.PEER)),
    REMOVE_ADDRESS(call("remove-address", "fi_av_remove.", Keys.AV, Keys.PEER)),
    CONNECT(call("connect", "fi_connect.", Keys.MSG_ENDPOINT, Keys.CONNECT_TO, Keys.AWAIT_CONNECTION)),
    LISTEN(call("listen", "Opens and binds a passive endpoint, and listens.", newName(Kinds.LISTENER), Keys.EQ)
            .needs(Feature.PASSIVE_ENDPOINTS)),
    ACCEPT(call("accept", "fi_accept.", Keys.ACCEPTING, Keys.AWAIT_CONNECTION)),
    REJECT(call("reject", "fi_reject, for the next connection request.", Keys.LISTENER)),
    SHUTDOWN(call("shutdown", "fi_shutdown.", Keys.MSG_ENDPOINT)),

    SEND(transfer(
            "send",
            "fi_send and its tagged and vectored forms.",
            Keys.TO,
            Keys.TAG,
            Keys.VECTORED,
            Keys.INJECT,
            Keys.DATA,
            Keys.DELIVERY_COMPLETE)),
    WRITE(transfer("write", "fi_write and its other forms.", Keys.TO, Keys.INJECT, Keys.DATA, Keys.DELIVERY_COMPLETE)
            .needs(Feature.RMA_WRITE)),
    RECEIVE(transfer("receive", "fi_recv or fi_trecv.", Keys.FROM, Keys.TAG)),
    MULTI_RECEIVE(transfer("multi-receive", "fi_recvmsg with FI_MULTI_RECV.", Keys.MIN_FREE)
            .needs(Feature.MULTI_RECEIVE)),
    READ(transfer("read", "fi_read.", Keys.FROM).needs(Feature.RMA_READ)),
    PEEK(call(
                    "peek",
                    "fi_trecvmsg with FI_PEEK.",
                    Keys.ENDPOINT,
                    Keys.FROM,
                    Keys.SOUGHT_TAG,
                    Keys.THEN,
                    Keys.OPERATION_NAME)
            .needs(Feature.PEEK)
            .simplerWithout(Keys.THEN)),
    CLAIM(call("claim", "fi_trecvmsg with FI_CLAIM.", Keys.CLAIMED, Keys.SIZE, Keys.BUFFER, Keys.DISCARD)
            .simplerWithout(Keys.DISCARD)),
    CANCEL(call("cancel", "fi_cancel.", Keys.OPERATION).mayFail()),
    POLL(plain(
                    "poll",
                    "Reads queues once, or until something is done.",
                    Keys.CQS,
                    Keys.EQS,
                    Keys.COUNTERS,
                    Keys.UNTIL,
                    Keys.REMOTE_WRITES,
                    Keys.BATCH,
                    Keys.BLOCKING,
                    Keys.TIMEOUT,
                    Keys.READ_MUTEX)
            .simplerWithout(Keys.BATCH, Keys.BLOCKING, Keys.TIMEOUT)
            .simplerWithout(Keys.COUNTERS)),
    WAIT_COUNTER(call(
                    "counter-wait",
                    "Waits until a counter has reached a value.",
                    Keys.COUNTER,
                    Keys.VALUE,
                    Keys.BLOCKS_ON_COUNTER,
                    Keys.GIVE_UP_AFTER)
            .mayFail()
            .simplerWithout(Keys.BLOCKS_ON_COUNTER)),
    SIGNAL_CQ(call("cq-signal", "fi_cq_signal.", Keys.CQ).needs(Feature.BLOCKING_READ)),
    PEER_SEND(plain(
                    "send",
                    "The peer sends to a local endpoint.",
                    Keys.RECEIVER,
                    Keys.SIZE,
                    Keys.COUNT,
                    Keys.TAG,
                    Keys.DATA,
                    Keys.DELIVERY_COMPLETE)
            .in(PEERS)
            .simplerWithout(Keys.TAG)
            .simplerWithout(Keys.DATA, Keys.DELIVERY_COMPLETE)),
    PEER_WRITE(plain(
                    "write",
                    "The peer writes to a local region.",
                    Keys.RECEIVER,
                    Keys.REGION,
                    Keys.SIZE,
                    Keys.COUNT,
                    Keys.DATA,
                    Keys.DELIVERY_COMPLETE)
            .in(PEERS)
            .simplerWithout(Keys.DATA)
            .simplerWithout(Keys.DELIVERY_COMPLETE)),
    PEER_READ(plain("read", "The peer reads a local region.", Keys.READ_THROUGH, Keys.REGION, Keys.SIZE, Keys.COUNT)
            .in(PEERS)),
    PEER_CONNECT(plain("connect", "The peer asks a listener for a connection.", Keys.LISTENER)
            .in(PEERS)),

    // A peer shares no memory with the application, so it has neither its errors nor its mutexes.
    IF_ERROR(plain("if-error", "Runs steps if an endpoint has had an error.", Keys.ENDPOINT, Keys.STEPS)),
    LOCK(plain("lock", "Holds a mutex around steps.", Keys.MUTEX, Keys.STEPS)),
    NEW_MUTEX(plain("mutex", "Makes a mutex.", newName(Kinds.MUTEX))),
    REPEAT(plain("repeat", "Repeats steps.", Keys.TIMES, Keys.UNTIL_ERROR, Keys.STEPS)
            .in(LOCAL, PEERS)),
    SIGNAL(plain("signal", "Raises a signal, which stays raised.", newName(Kinds.SIGNAL))
            .in(LOCAL, PEERS)),
    SLEEP(plain("sleep", "Sleeps on the virtual clock.", Keys.TIME).in(LOCAL, PEERS)),
    WAIT(call("wait", "Waits until something is done.", Keys.FOR, Keys.POLLS, Keys.GIVE_UP_AFTER)
            .mayFail()
            .in(LOCAL, PEERS)),
    PEER_DIES(plain("peer-dies", "The process is killed.", Keys.PEER).in(LOCAL, PEERS, FAULTS)),
    PEER_RESTARTS(plain("peer-restarts", "The process comes back with none of its state.", Keys.PEER)
            .in(LOCAL, PEERS, FAULTS)),

    // These two have steps where others have keys, so the reader and the writer know them by name.
    ONE_OF(plain("one-of", "Runs one of several lists of steps.").in()),
    MAYBE(plain("maybe", "Runs steps, or does not.").in()),

    // The provider gives the keywords of these two.
    FAULT_POINT(plain("", "A fault that may strike.", Keys.STRIKES).in()),
    OWN(call("", "A step of the provider's own.").in());

    @SuppressWarnings("ImmutableEnumChecker") // Nothing changes a description once its constant is made.
    final StepDescription description;

    StepKind(StepDescription description) {
        this.description = description;
    }

    /** In the order in which they are written. */
    public List<Key<?>> keys() {
        return description.writtenKeys;
    }

    /** The keys that refer to something by its name. */
    public List<Key<Name>> references() {
        return keys().stream().flatMap(key -> key.as(Name.class).stream()).toList();
    }

    /** The groups of keys without which a step of this kind is simpler, in the order in which shrinking tries them. */
    public List<List<Key<?>>> dispensableKeys() {
        return List.copyOf(description.dispensable);
    }

    public boolean isFault() {
        return this == FAULT_POINT || description.sections.contains(FAULTS);
    }
}
