package epsim.models.internal.libfabric.psm3;

import static epsim.models.Parameter.required;
import static epsim.models.Parameter.withDefault;

import epsim.core.Sim;
import epsim.models.Arguments;
import epsim.models.Build;
import epsim.models.Model;
import epsim.models.OwnStep;
import epsim.models.Parameter;
import epsim.models.Provider;
import java.net.URL;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** libfabric's psm3 provider. It has steps of its own, because the common ones hide where a context lies in memory. */
public final class Psm3Provider implements Provider {
    private static final String CQ = "psm3-cq";
    private static final String ENDPOINT = "psm3-endpoint";
    private static final String CONTEXTS = "context-array";
    private static final Parameter.Count MESSAGES = new Parameter.Count(1, 1024);
    private static final Parameter.Count TAG = new Parameter.Count(0, Integer.MAX_VALUE);

    @Override
    public String name() {
        return "psm3";
    }

    @Override
    public String description() {
        return "libfabric's psm3: tagged peek, claim and discard, and the reference-counted close";
    }

    @Override
    public Optional<URL> catalogue() {
        return Optional.ofNullable(Provider.class.getResource("libfabric.yaml"));
    }

    @Override
    public List<Parameter> settings() {
        return List.of(
                withDefault("nics", new Parameter.Count(1, 32), "1", "Local NICs; hfi_nids has 24 bytes for each"));
    }

    @Override
    public List<OwnStep> steps() {
        Parameter endpoint = uses("endpoint", ENDPOINT);
        Parameter count = withDefault("count", MESSAGES, "10", "How many; their tags count from 1");
        return List.of(
                step("open-cq", "fi_cq_open", defines(CQ)),
                step(
                        "open-endpoint",
                        "Opens, binds and enables an endpoint",
                        defines(ENDPOINT),
                        uses("tx-cq", CQ),
                        uses("rx-cq", CQ)),
                step("open-alias", "fi_ep_alias", defines(ENDPOINT), endpoint),
                step(
                        "leave-holes",
                        "Allocates blocks with a live neighbour each and frees them, as start-up does",
                        required("size", new Parameter.Size(1, 65536), "The size of each block"),
                        withDefault("count", new Parameter.Count(1, 64), "1", "How many")),
                step(
                        "context-array",
                        "ft_alloc_ctx_array: 96 bytes a slot",
                        defines(CONTEXTS),
                        withDefault("slots", new Parameter.Count(1, 1025), "10", "The window size")),
                step("connect", "Connects to the remote process; the first send does it too", endpoint),
                step(
                        "send-tagged",
                        "do_sends: message n uses the context in slot n",
                        endpoint,
                        uses("contexts", CONTEXTS),
                        count),
                step("wait-sends", "Reads the send CQ until so many sends are complete", endpoint, count),
                step("remote-sends", "The remote process starts tagged sends", endpoint, count),
                step(
                        "receive-tagged",
                        "fi_trecvmsg, and the read of its completion",
                        endpoint,
                        required("tag", TAG, "The message's tag"),
                        flag("peek", "FI_PEEK"),
                        flag("claim", "FI_CLAIM"),
                        flag("discard", "FI_DISCARD"),
                        flag("retry", "Try again after FI_ENOMSG")),
                step("close-endpoint", "fi_close of an endpoint or alias", endpoint),
                step("close-cq", "fi_close of a CQ", uses("cq", CQ)),
                step("free-resources", "ft_free_res: frees the context arrays, then closes what is open"));
    }

    @Override
    public Model start(Sim sim, Build build, Arguments settings) {
        Set<Psm3Fix> fixes = Psm3Fix.SWITCHES.in(build);
        return new TaggedPeekProcess(sim, new Psm(sim, settings.number("nics"), fixes), fixes);
    }

    private static OwnStep step(String name, String description, Parameter... parameters) {
        return new OwnStep(name, description, List.of(parameters));
    }

    private static Parameter defines(String kind) {
        return required("name", new Parameter.Defines(kind), "Its name");
    }

    private static Parameter uses(String name, String kind) {
        return required(name, new Parameter.Uses(kind), "An earlier " + kind);
    }

    private static Parameter flag(String name, String description) {
        return withDefault(name, new Parameter.Flag(), "false", description);
    }
}
