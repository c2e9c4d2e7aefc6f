package epsim.scenarios.internal.language;

import static epsim.scenarios.internal.language.Key.choice;
import static epsim.scenarios.internal.language.Key.count;
import static epsim.scenarios.internal.language.Key.flag;
import static epsim.scenarios.internal.language.Key.size;
import static epsim.scenarios.internal.language.Key.uses;
import static epsim.scenarios.internal.language.Referent.every;
import static epsim.scenarios.internal.language.Referent.one;

import epsim.models.fabric.Domain;
import epsim.models.fabric.Endpoint;
import epsim.models.fabric.Fabric.Feature;
import java.time.Duration;

/** The keys of the steps. {@link StepKind} says which step has which. */
public final class Keys {
    private static final Referent AWAITED = every(Kinds.THREAD, Kinds.SIGNAL, Kinds.OPERATION, Kinds.ENDPOINT);
    private static final Referent CLOSABLE =
            every(Kinds.ENDPOINT, Kinds.CQ, Kinds.AV, Kinds.EQ, Kinds.MR, Kinds.DOMAIN, Kinds.COUNTER, Kinds.LISTENER);

    // Objects
    public static final Key<Name> DOMAIN = the(Kinds.DOMAIN, "The domain that it belongs to.");
    public static final Key<Name> ENDPOINT = the(Kinds.ENDPOINT, "The endpoint.");
    public static final Key<Name> MSG_ENDPOINT = the(Kinds.ENDPOINT, "The endpoint.");
    public static final Key<Name> CQ = the(Kinds.CQ, "The CQ.");
    public static final Key<Name> EQ = the(Kinds.EQ, "The EQ that gets its connection requests.");
    public static final Key<Name> COUNTER = the(Kinds.COUNTER, "The counter.");
    public static final Key<Name> LISTENER = the(Kinds.LISTENER, "The passive endpoint.");
    public static final Key<Name> ACCEPTING =
            the(Kinds.ENDPOINT, "An endpoint that was opened for a connection request.");
    public static final Key<Name> PEER = the(Kinds.PEER, "The peer.");
    public static final Key<Name> REGISTERED = the(Kinds.BUFFER, "The buffer to register.");
    public static final Key<Domain.Threading> THREADING =
            choice("threading", Domain.Threading.class, "FI_THREAD_*.").byDefault(Domain.Threading.SAFE);
    public static final Key<Domain.Progress> PROGRESS =
            choice("progress", Domain.Progress.class, "FI_PROGRESS_*.").byDefault(Domain.Progress.MANUAL);
    public static final Key<Boolean> RESOURCE_MANAGEMENT = flag("resource-management", true, "FI_RM_ENABLED.");
    public static final Key<Boolean> SOURCE_ADDRESSES = flag("source-addresses", false, "The FI_SOURCE capability.");
    public static final Key<Boolean> WAIT_OBJECT = flag("wait-object", false, "Allows blocking reads.");
    public static final Key<Integer> CQ_SIZE =
            count("size", Limits.OPERATIONS, "Its entries. By default the provider chooses.");
    public static final Key<Boolean> REMOTE =
            flag("remote", false, "Lets peers write and read it.").needs(remote -> Feature.RMA_TARGET);
    public static final Key<Name> REGION_ENDPOINT =
            uses("endpoint", one(Kinds.ENDPOINT), "What it is bound to, if the provider binds regions.");
    public static final Key<Name> SEND_COUNTER = uses("send-counter", one(Kinds.COUNTER), "Counts its sends.");
    public static final Key<Name> RECEIVE_COUNTER = uses("receive-counter", one(Kinds.COUNTER), "Counts its receives.");
    public static final Key<Name> RMA_COUNTER = uses("rma-counter", one(Kinds.COUNTER), "Counts its writes and reads.");
    public static final Key<Name> TARGET_COUNTER =
            uses("target-counter", one(Kinds.COUNTER), "Counts the peers' writes and reads.");
    public static final Key<Name> REQUEST_OF =
            uses("listener", one(Kinds.LISTENER), "Opens it for this listener's next connection request.");
    public static final Key<Name> TX_CQ = uses("tx-cq", one(Kinds.CQ), "The CQ for sends, writes and reads.");
    public static final Key<Name> RX_CQ = uses("rx-cq", one(Kinds.CQ), "The CQ for receives.");
    public static final Key<Name> BOUND_AV = uses("av", one(Kinds.AV), "By default an rdm endpoint has its own.");
    public static final Key<Name> BOUND_EQ = uses("eq", one(Kinds.EQ), "By default a msg endpoint has its own.");
    public static final Key<Endpoint.Type> TYPE = choice(
                    "type", Endpoint.Type.class, "By default rdm, if there is that.")
            .needs(type -> type == Endpoint.Type.RDM ? Feature.RDM_ENDPOINTS : Feature.CONNECTED_ENDPOINTS);
    public static final Key<Boolean> ENABLED = flag("enable", true, "Whether to call fi_enable.");
    public static final Key<Long> CAPACITY = size("size", 1, "Its bytes.").required();
    public static final Key<Name> MEMORY = uses(
                    "memory", one(Kinds.BUFFER, Kinds.OPERATION), "A buffer, or a named operation for its contexts.")
            .required();
    public static final Key<Name> OBJECT =
            uses("object", CLOSABLE, "What to close.").required();
    public static final Key<Boolean> RETRY = flag("retry", false, "Retry while EBUSY.");
    public static final Key<Name> AV = uses(
                    "av", one(Kinds.AV, Kinds.ENDPOINT), "An address vector, or an endpoint that stands for its own.")
            .required();
    public static final Key<Name> CONNECT_TO =
            uses("to", one(Kinds.PEER), "The peer.").required();
    public static final Key<Boolean> AWAIT_CONNECTION = flag("wait", true, "Read the EQ until done.");

    // Data transfers
    public static final Key<Name> TO = uses("to", one(Kinds.PEER), "The peer.");
    public static final Key<Name> FROM = uses("from", one(Kinds.PEER), "The peer.");
    public static final Key<Name> RECEIVER =
            uses("to", every(Kinds.ENDPOINT), "A local endpoint.").required();
    public static final Key<Long> SIZE =
            size("size", 0, "The bytes of each operation.").byDefault(64L);
    public static final Key<Integer> COUNT =
            count("count", Limits.OPERATIONS, "How many operations.").byDefault(1);
    public static final Key<Long> TAG =
            Key.number("tag", 0, Long.MAX_VALUE, "Makes it a tagged message.").needs(tag -> Feature.TAGGED);
    public static final Key<Boolean> VECTORED = flag("vectored", false, "Use fi_sendv.");
    public static final Key<Boolean> INJECT = flag("inject", false, "Use fi_inject if the provider takes this size.")
            .needs(inject -> Feature.INJECT);
    public static final Key<Boolean> DATA =
            flag("data", false, "Carry remote CQ data.").needs(data -> Feature.REMOTE_DATA);
    public static final Key<Boolean> DELIVERY_COMPLETE =
            flag("delivery-complete", false, "FI_DELIVERY_COMPLETE.").needs(delivery -> Feature.DELIVERY_COMPLETE);
    public static final Key<Long> SOUGHT_TAG =
            Key.number("tag", 0, Long.MAX_VALUE, "The tag to look for.").required();
    public static final Key<Found> THEN = choice("then", Found.class, "What becomes of a message that is found.")
            .byDefault(Found.LEAVE);
    public static final Key<Name> CLAIMED =
            uses("peek", one(Kinds.OPERATION), "A peek with 'then: claim'.").required();
    public static final Key<Boolean> DISCARD = flag("discard", false, "Drop the message.");
    public static final Key<Name> READ_THROUGH =
            uses("from", every(Kinds.ENDPOINT), "A local endpoint.").required();
    public static final Key<Name> REGION =
            uses("region", one(Kinds.MR), "A local region with 'remote: true'.").required();
    public static final Key<Long> MIN_FREE =
            size("min-free", 0, "Less room releases the buffer.").byDefault(64L);
    public static final Key<Name> BUFFER = uses("buffer", one(Kinds.BUFFER), "By default each operation has its own.");
    public static final Key<String> OPERATION_NAME =
            Key.defines(Kinds.OPERATION, "Names all the operations of this step together.");
    public static final Key<Name> OPERATION = the(Kinds.OPERATION, "A named operation.");

    // Polling and waiting
    public static final Key<Name> CQS = several("cq", every(Kinds.CQ), "Completion queues.");
    public static final Key<Name> EQS = several("eq", every(Kinds.EQ), "Event queues.");
    public static final Key<Name> COUNTERS = several("counter", every(Kinds.COUNTER), "Counters.");
    public static final Key<Integer> REMOTE_WRITES = count(
                    "remote-writes", Limits.REPEATS, "Until its CQs have shown this many peers' writes with data.")
            .needs(writes -> Feature.REMOTE_DATA);
    public static final Key<Long> VALUE =
            Key.number("value", 0, Long.MAX_VALUE, "The count to wait for.").required();
    public static final Key<Boolean> BLOCKS_ON_COUNTER = flag("blocking", false, "Use fi_cntr_wait.");
    public static final Key<Duration> GIVE_UP_AFTER = Key.time("timeout", "Ends the wait with ETIMEDOUT.");
    public static final Key<Name> UNTIL = several("until", AWAITED, "Threads, signals, operations or endpoints.");
    public static final Key<Integer> BATCH =
            count("batch", 1024, "Entries a read.").byDefault(16);
    public static final Key<Boolean> BLOCKING =
            flag("blocking", false, "Use fi_cq_sread.").needs(blocking -> Feature.BLOCKING_READ);
    public static final Key<Duration> TIMEOUT = Key.time("timeout", "Of a blocking read.");
    public static final Key<Name> READ_MUTEX = uses("mutex", one(Kinds.MUTEX), "Held around each read.");
    public static final Key<Name> FOR = several("for", AWAITED, "Threads, signals, operations or endpoints.")
            .required();
    public static final Key<Boolean> POLLS = flag("poll", true, "Whether this thread reads the CQs meanwhile.");

    // Control and faults
    public static final Key<Name> MUTEX = the(Kinds.MUTEX, "The mutex.");
    public static final Key<Duration> TIME = Key.time("time", "How long.").required();
    public static final Key<Integer> TIMES =
            count("times", Limits.REPEATS, "How often, at most.").required();
    public static final Key<Name> UNTIL_ERROR =
            uses("until-error", one(Kinds.ENDPOINT), "Stops once this endpoint has had an error.");
    public static final Key<Integer> STRIKES =
            count("times", Limits.REPEATS, "How often it may strike.").byDefault(1);

    /** Only files have this key: a step holds its value as {@link #TX_CQ} and {@link #RX_CQ}. */
    public static final Key<Name> BOTH_CQS = uses("cq", one(Kinds.CQ), "The CQ for both directions.");

    static final Key<String> STEPS =
            Key.text("steps", "The steps inside.").holding(Key.Shape.STEPS).required();
    public static final Key<String> RESULT = Key.text(
                    "result", "What the call must return: ok, an error such as EBUSY, a list of those, or any.")
            .holding(Key.Shape.NESTED);

    /** What a peek does with the message that it finds. */
    public enum Found {
        LEAVE,
        CLAIM,
        DISCARD
    }

    private Keys() {}

    /** The name of the thing that a step makes. */
    public static Key<String> newName(String kind) {
        return Key.defines(kind, "What other steps call it.").required();
    }

    /** A required key that is spelt like the kind of thing that it names. */
    private static Key<Name> the(String kind, String description) {
        return uses(kind, one(kind), description).required();
    }

    private static Key<Name> several(String name, Referent referent, String description) {
        return uses(name, referent, description).holding(Key.Shape.SEVERAL);
    }
}
