package epsim.scenarios.internal.language;

import static epsim.scenarios.internal.language.Key.flag;
import static epsim.scenarios.internal.language.Key.optional;
import static epsim.scenarios.internal.language.Key.required;
import static epsim.scenarios.internal.language.Key.several;
import static epsim.scenarios.internal.language.Key.withDefault;
import static epsim.scenarios.internal.language.StepSyntax.call;
import static epsim.scenarios.internal.language.StepSyntax.plain;

import com.google.common.collect.ImmutableList;
import epsim.models.Parameter;
import epsim.models.fabric.Domain;
import epsim.models.fabric.Endpoint;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** The syntax of the steps that make libfabric calls. */
final class FabricSteps {
    static final long DEFAULT_MIN_FREE = 64;

    private static final Parameter.Type NAME = Vocabulary.NAME;
    private static final Parameter.Type SIZE = new Parameter.Size(0, Limits.SIZE_BYTES);
    private static final Parameter.Type POSITIVE_SIZE = new Parameter.Size(1, Limits.SIZE_BYTES);
    private static final Key NEW = Vocabulary.NEW;
    private static final Key DOMAIN = required("domain", NAME, "The domain that it belongs to.");
    private static final Key ENDPOINT = required("endpoint", NAME, "The endpoint.");
    private static final Key FROM = optional("from", NAME, "The peer.");
    private static final Key LENGTH = withDefault("size", SIZE, Call.Post.DEFAULT_SIZE, "The bytes of each operation.");
    private static final Key COUNT =
            withDefault("count", new Parameter.Count(1, Limits.OPERATIONS), 1, "How many operations.");
    private static final Key TAG =
            optional("tag", new Parameter.Count(0, Long.MAX_VALUE), "Makes it a tagged message.");
    private static final List<Key> ADDRESS = List.of(
            required("av", NAME, "An address vector, or an endpoint that stands for its own."),
            required("peer", NAME, "The peer."));

    static final StepSyntax PEER_SEND = plain(
            "send",
            "The peer sends to a local endpoint.",
            List.of(required("to", NAME, "A local endpoint."), LENGTH, COUNT, TAG),
            f -> new Step.PeerSend(f.name("to"), f.number("size"), f.count("count"), f.optionalNumber("tag")));

    static final ImmutableList<StepSyntax> OBJECTS = ImmutableList.of(
            call(
                    "domain",
                    "fi_domain.",
                    List.of(
                            NEW,
                            withDefault("threading", Key.choice(Domain.Threading.values()), "safe", "FI_THREAD_*."),
                            withDefault("progress", Key.choice(Domain.Progress.values()), "manual", "FI_PROGRESS_*."),
                            flag("resource-management", true, "FI_RM_ENABLED."),
                            flag("source-addresses", false, "The FI_SOURCE capability.")),
                    FabricSteps::domain),
            call(
                    "cq",
                    "fi_cq_open.",
                    List.of(NEW, DOMAIN, flag("wait-object", false, "Allows blocking reads.")),
                    f -> new Call.OpenCq(f.text("name"), f.name("domain"), f.flag("wait-object"))),
            call("av", "fi_av_open.", List.of(NEW, DOMAIN), f -> new Call.OpenAv(f.text("name"), f.name("domain"))),
            call("eq", "fi_eq_open.", List.of(NEW), f -> new Call.OpenEq(f.text("name"))),
            call(
                    "endpoint",
                    "Opens, binds and enables an endpoint.",
                    List.of(
                            NEW,
                            DOMAIN,
                            optional("cq", NAME, "The CQ for both directions."),
                            optional("tx-cq", NAME, "The CQ for sends and reads."),
                            optional("rx-cq", NAME, "The CQ for receives."),
                            optional("av", NAME, "By default an rdm endpoint has its own."),
                            optional("eq", NAME, "By default a msg endpoint has its own."),
                            optional("type", Key.choice(Endpoint.Type.values()), "By default rdm, if there is that."),
                            flag("enable", true, "Whether to call fi_enable.")),
                    FabricSteps::endpoint),
            call("enable", "fi_enable.", List.of(ENDPOINT), f -> new Call.Enable(f.name("endpoint"))),
            plain(
                    "buffer",
                    "Allocates memory of the application.",
                    List.of(NEW, required("size", POSITIVE_SIZE, "Its bytes.")),
                    f -> new Step.Allocate(f.text("name"), f.number("size"))),
            call(
                    "mr",
                    "fi_mr_reg.",
                    List.of(NEW, DOMAIN, required("buffer", NAME, "The buffer to register.")),
                    f -> new Call.RegisterMemory(f.text("name"), f.name("domain"), f.name("buffer"))),
            plain(
                    "free",
                    "Frees memory of the application.",
                    List.of(required("memory", NAME, "A buffer, or a named operation for its contexts.")),
                    f -> new Step.Free(f.name("memory"))),
            call(
                    "close",
                    "fi_close.",
                    List.of(required("object", NAME, "What to close."), flag("retry", false, "Retry while EBUSY.")),
                    f -> new Call.Close(f.name("object"), f.flag("retry"))),
            call("insert-address", "fi_av_insert.", ADDRESS, f -> new Call.InsertAddress(f.name("av"), f.name("peer"))),
            call("remove-address", "fi_av_remove.", ADDRESS, f -> new Call.RemoveAddress(f.name("av"), f.name("peer"))),
            call(
                    "connect",
                    "fi_connect.",
                    List.of(ENDPOINT, required("to", NAME, "The peer."), flag("wait", true, "Read the EQ until done.")),
                    f -> new Call.Connect(f.name("endpoint"), f.name("to"), f.flag("wait"))),
            call("shutdown", "fi_shutdown.", List.of(ENDPOINT), f -> new Call.Shutdown(f.name("endpoint"))));

    static final ImmutableList<StepSyntax> OPERATIONS = ImmutableList.of(
            call(
                    "send",
                    "fi_send and its tagged and vectored forms.",
                    postKeys(optional("to", NAME, "The peer."), TAG, flag("vectored", false, "Use fi_sendv.")),
                    f -> post(f, f.flag("vectored") ? Call.Verb.SEND_VECTOR : Call.Verb.SEND, "to")),
            call("receive", "fi_recv or fi_trecv.", postKeys(FROM, TAG), f -> post(f, Call.Verb.RECEIVE, "from")),
            call(
                    "multi-receive",
                    "fi_recvmsg with FI_MULTI_RECV.",
                    postKeys(withDefault("min-free", SIZE, DEFAULT_MIN_FREE, "Less room releases the buffer.")),
                    f -> post(f, Call.Verb.MULTI_RECEIVE, "from")),
            call("read", "fi_read.", postKeys(FROM), f -> post(f, Call.Verb.READ, "from")),
            call(
                    "cancel",
                    "fi_cancel.",
                    List.of(required("operation", NAME, "A named operation.")),
                    f -> new Call.Cancel(f.name("operation"))),
            plain(
                    "poll",
                    "Reads queues once, or until something is done.",
                    List.of(
                            several("cq", NAME, "Completion queues."),
                            several("eq", NAME, "Event queues."),
                            several("until", NAME, "Threads, signals, operations or endpoints."),
                            withDefault(
                                    "batch", new Parameter.Count(1, 1024), Step.Poll.DEFAULT_BATCH, "Entries a read."),
                            flag("blocking", false, "Use fi_cq_sread."),
                            optional("timeout", new Parameter.Time(), "Of a blocking read."),
                            optional("mutex", NAME, "Held around each read.")),
                    FabricSteps::poll),
            call(
                    "cq-signal",
                    "fi_cq_signal.",
                    List.of(required("cq", NAME, "The CQ.")),
                    f -> new Call.SignalCq(f.name("cq"))));

    private FabricSteps() {}

    private static Call domain(Fields fields) {
        return new Call.OpenDomain(
                fields.text("name"),
                new Domain.Attributes(
                        fields.choice("threading", Domain.Threading.class).orElseThrow(),
                        fields.choice("progress", Domain.Progress.class).orElseThrow(),
                        fields.flag("resource-management"),
                        fields.flag("source-addresses")));
    }

    private static Call endpoint(Fields fields) {
        if (fields.has("cq") && (fields.has("tx-cq") || fields.has("rx-cq"))) {
            throw fields.node("cq").error("'cq' is for both directions. Give either it, or 'tx-cq' and 'rx-cq'.");
        }
        Optional<Name> both = fields.optionalName("cq");
        return new Call.OpenEndpoint(
                fields.text("name"),
                fields.name("domain"),
                both.or(() -> fields.optionalName("tx-cq")),
                both.or(() -> fields.optionalName("rx-cq")),
                fields.optionalName("av"),
                fields.optionalName("eq"),
                fields.choice("type", Endpoint.Type.class),
                fields.flag("enable"));
    }

    private static List<Key> postKeys(Key... particular) {
        return ImmutableList.<Key>builder()
                .add(ENDPOINT)
                .add(particular)
                .add(LENGTH, COUNT)
                .add(optional("buffer", NAME, "By default each operation has its own."))
                .add(optional("name", NEW.parameter().type(), "Names all the operations of this step together."))
                .build();
    }

    private static Call post(Fields fields, Call.Verb verb, String peerKey) {
        return new Call.Post(
                verb,
                fields.name("endpoint"),
                fields.has(peerKey) ? fields.optionalName(peerKey) : Optional.empty(),
                fields.number("size"),
                fields.count("count"),
                fields.has("tag") ? fields.optionalNumber("tag") : OptionalLong.empty(),
                fields.optionalName("buffer"),
                fields.optional("name", String.class),
                verb == Call.Verb.MULTI_RECEIVE ? fields.number("min-free") : 0);
    }

    private static Step poll(Fields fields) {
        return new Step.Poll(
                fields.several("cq", Name.class),
                fields.several("eq", Name.class),
                fields.several("until", Name.class),
                fields.count("batch"),
                fields.flag("blocking"),
                fields.optional("timeout", Duration.class),
                fields.optionalName("mutex"));
    }
}
