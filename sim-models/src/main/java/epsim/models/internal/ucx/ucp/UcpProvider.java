package epsim.models.internal.ucx.ucp;

import static epsim.models.Parameter.optional;
import static epsim.models.Parameter.required;
import static epsim.models.Parameter.withDefault;

import com.google.common.collect.ImmutableMap;
import epsim.core.Sim;
import epsim.models.Arguments;
import epsim.models.Build;
import epsim.models.Model;
import epsim.models.OwnStep;
import epsim.models.Parameter;
import epsim.models.Provider;
import epsim.models.internal.ucx.ucp.application.UcpSteps;
import epsim.models.internal.ucx.ucp.config.UcpConfig;
import epsim.models.internal.ucx.ucp.config.UcpVersion;
import epsim.models.internal.ucx.ucp.core.UcpEp;
import java.net.URL;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** UCX's protocol layer, and the steps in which a scenario calls it. */
public final class UcpProvider implements Provider {
    private static final String CONTEXT = "ucp-context";
    private static final String WORKER = "ucp-worker";
    /** The language's own kind, so that {@code if-error} and {@code until-error} may name it. */
    private static final String EP = "endpoint";

    private static final String MEMORY = "ucp-memory";
    private static final String RKEY = "ucp-rkey";
    private static final String REQUEST = "ucp-request";

    @Override
    public String name() {
        return "ucp";
    }

    @Override
    public String description() {
        return "UCX's protocol layer over tcp and rc: workers, endpoints, transfers, flush, close and error handling";
    }

    @Override
    public Optional<URL> catalogue() {
        return Optional.ofNullable(UcpProvider.class.getResource("/epsim/models/ucp.yaml"));
    }

    @Override
    public List<Parameter> settings() {
        return List.of(
                withDefault("lanes", new Parameter.Count(1, UcpEp.MAX_LANES), "2", "Transport endpoints per endpoint"),
                withDefault(
                        "send-queue", new Parameter.Count(1, 4096), "2", "Messages that a socket or queue pair holds"),
                withDefault(
                        "tx-max-bufs",
                        new Parameter.Count(0, 4096),
                        "0",
                        "UCX_TCP_TX_MAX_BUFS, with UCX_TCP_TX_BUFS_GROW no higher; 0 is no limit"),
                flag("flush-worker-eps", true, "UCX_FLUSH_WORKER_EPS"),
                flag("resolve-remote-ep-id", false, "UCX_RESOLVE_REMOTE_EP_ID"),
                withDefault(
                        "keepalive-rounds",
                        new Parameter.Count(0, 16),
                        "0",
                        "How often UCX_KEEPALIVE_INTERVAL may end in a run"),
                withDefault("keepalive-num-eps", new Parameter.Count(1, 128), "128", "UCX_KEEPALIVE_NUM_EPS"),
                flag("rcache", true, "UCX_RCACHE_ENABLE"),
                flag("software-puts", false, "Whether a put over tcp is a message that the peer's UCP answers"));
    }

    @Override
    public List<OwnStep> steps() {
        Parameter context = required("context", new Parameter.Uses(CONTEXT), "A context");
        Parameter worker = required("worker", new Parameter.Uses(WORKER), "A worker");
        Parameter ep = required("ep", new Parameter.Uses(EP), "An endpoint");
        Parameter rkey = required("rkey", new Parameter.Uses(RKEY), "A remote key");
        Parameter request = required("request", new Parameter.Uses(REQUEST), "A named request");
        Parameter named = optional(
                "request", new Parameter.Defines(REQUEST), "A name for the request; without one, the step waits");
        Parameter memory = optional("memory", new Parameter.Uses(MEMORY), "The mapped memory that holds its buffer");
        Parameter from = required("from", new Parameter.Uses("peer"), "The peer");
        Parameter id = withDefault("id", new Parameter.Count(0, 7), "0", "The active message's id");
        return List.of(
                step(
                        "init",
                        "ucp_init",
                        name(CONTEXT),
                        flag("mt-workers-shared", false, "Whether several threads make workers")),
                step("cleanup", "ucp_cleanup", context),
                step(
                        "worker-create",
                        "ucp_worker_create",
                        name(WORKER),
                        context,
                        oneOf("thread-mode", "Which threads may call it", "single", "serialized", "multi")),
                step("worker-destroy", "ucp_worker_destroy", worker),
                step(
                        "worker-progress",
                        "ucp_worker_progress, once or until something has happened",
                        worker,
                        optional("until", new Parameter.Uses("thread"), "Until each copy of this thread has ended"),
                        optional("until-error", new Parameter.Uses(EP), "Until this endpoint's error handler runs")),
                step("worker-flush", "ucp_worker_flush_nbx", worker, named),
                step(
                        "ep-create",
                        "ucp_ep_create, to a worker's address",
                        name(EP),
                        worker,
                        required("to", new Parameter.Uses("peer"), "The peer"),
                        oneOf("err-mode", "The error handling mode", "peer", "none"),
                        oneOf(
                                "on-error",
                                "What the error handler does: note the error, or also close by force",
                                "note",
                                "close")),
                step("ep-flush", "ucp_ep_flush_nbx", ep, named),
                step(
                        "ep-close",
                        "ucp_ep_close_nbx",
                        ep,
                        flag("force", false, "UCP_EP_CLOSE_FLAG_FORCE"),
                        flag("force-if-error", false, "Whether it is forced once the error handler has run"),
                        named),
                step("mem-map", "ucp_mem_map", name(MEMORY), context, flag("allocate", false, "UCP_MEM_MAP_ALLOCATE")),
                step("mem-unmap", "ucp_mem_unmap", required("memory", new Parameter.Uses(MEMORY), "Mapped memory")),
                step("rkey-unpack", "ucp_ep_rkey_unpack", name(RKEY), ep),
                step("rkey-destroy", "ucp_rkey_destroy", rkey),
                step("tag-send", "ucp_tag_send_nbx, of an eager message", ep, named),
                step("tag-recv", "ucp_tag_recv_nbx, for a message from any peer", worker, named),
                step(
                        "peer-tag-send",
                        "Makes a peer send an eager message to the worker, unless it is dead",
                        from,
                        worker),
                step("tag-probe", "ucp_tag_probe_nb, and ucp_tag_msg_recv_nbx for the message that it finds", worker),
                step(
                        "am-handler",
                        "ucp_worker_set_am_recv_handler",
                        worker,
                        id,
                        flag("keep", false, "Whether the handler keeps the data, with UCP_AM_FLAG_PERSISTENT_DATA")),
                step(
                        "am-send",
                        "ucp_am_send_nbx, of an eager message with a header",
                        ep,
                        flag("copy-header", false, "UCP_AM_SEND_FLAG_COPY_HEADER"),
                        named),
                step(
                        "peer-am-send",
                        "Makes a peer send an eager active message to the worker, unless it is dead",
                        from,
                        worker,
                        id,
                        flag("long", false, "Whether it has several fragments")),
                step(
                        "am-recv",
                        "Progresses the worker until a handler has had a message, and takes the data that it kept",
                        worker,
                        oneOf("by", "ucp_am_recv_data_nbx or ucp_am_data_release", "receive", "release")),
                step("put", "ucp_put_nbx, on the key's endpoint", rkey, memory, named),
                step("get", "ucp_get_nbx, on the key's endpoint", rkey, memory, named),
                step("request-wait", "Progresses the worker until the request is complete, and frees it", request),
                step("request-cancel", "ucp_request_cancel", request),
                step("request-free", "ucp_request_free; the operation goes on", request),
                step("reuse-buffer", "Writes to the buffer of the request's send", request));
    }

    @Override
    public Map<String, String> realSettings() {
        return ImmutableMap.of(
                "send-queue",
                "some hundreds",
                "keepalive-rounds",
                "one every 20 s",
                "software-puts",
                "true in error mode PEER");
    }

    @Override
    public Model start(Sim sim, Build build, Arguments settings) {
        return new UcpSteps(sim, UcpVersion.of(build), UcpConfig.of(settings));
    }

    private static OwnStep step(String name, String description, Parameter... parameters) {
        return new OwnStep(name, description, List.of(parameters));
    }

    private static Parameter name(String kind) {
        return required("name", new Parameter.Defines(kind), "Its name");
    }

    private static Parameter flag(String name, boolean byDefault, String description) {
        return withDefault(name, new Parameter.Flag(), String.valueOf(byDefault), description);
    }

    /** The first word is the default. */
    private static Parameter oneOf(String name, String description, String... words) {
        return withDefault(name, new Parameter.OneOf(List.of(words)), words[0], description);
    }
}
