package epsim.models.internal.ucx.uct;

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
import java.net.URL;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Hardware tag matching in UCX's rc_mlx5 transport. */
public final class UctProvider implements Provider {
    private static final String RECEIVE = "tag-receive";
    private static final Parameter.Count TAG = new Parameter.Count(0, Long.MAX_VALUE);

    @Override
    public String name() {
        return "uct";
    }

    @Override
    public String description() {
        return "Hardware tag matching in UCX's rc_mlx5 transport, driven by UCX's own test";
    }

    @Override
    public Optional<URL> catalogue() {
        return Optional.ofNullable(UctProvider.class.getResource("/epsim/models/uct.yaml"));
    }

    @Override
    public List<Parameter> settings() {
        return List.of(
                withDefault(
                        "device",
                        new Parameter.OneOf(List.of("prompt", "slow", "stalled")),
                        "slow",
                        "The assumption about when the device runs a command: at once, at any later time, or never"),
                withDefault("tag-list-size", new Parameter.Count(1, 1024), "4", "UCX_RC_TM_LIST_SIZE"));
    }

    @Override
    public List<OwnStep> steps() {
        Parameter receive = required("receive", new Parameter.Uses(RECEIVE), "A prepared receive");
        return List.of(
                new OwnStep(
                        "prepare-receive",
                        "Makes a receive context and its buffer",
                        List.of(
                                required("name", new Parameter.Defines(RECEIVE), "Its name"),
                                withDefault("tag", TAG, "11", "The tag that it asks for"),
                                optional("mask", TAG, "The bits of the tag that must match; by default all"),
                                withDefault("size", new Parameter.Size(1, 8192), "220", "Its length"))),
                new OwnStep("post-receive", "uct_iface_tag_recv_zcopy", List.of(receive)),
                new OwnStep(
                        "cancel-receive",
                        "uct_iface_tag_recv_cancel",
                        List.of(receive, withDefault("force", new Parameter.Flag(), "false", "Ask for no completion"))),
                new OwnStep(
                        "progress",
                        "Polls for a fixed time",
                        List.of(withDefault("time", new Parameter.Time(), "1ms", "How long"))),
                new OwnStep(
                        "send-eager",
                        "Sends the message that a receive is meant for",
                        List.of(
                                receive,
                                withDefault(
                                        "protocol",
                                        new Parameter.OneOf(List.of("short", "bcopy", "zcopy")),
                                        "short",
                                        "A short send carries no immediate data"),
                                optional("tag", TAG, "The message's tag; by default the receive's"))),
                new OwnStep(
                        "expect-receive",
                        "Polls until a receive ends in the given way, and fails the test if it does not",
                        List.of(
                                receive,
                                withDefault(
                                        "as",
                                        new Parameter.OneOf(List.of("matched", "unexpected", "cancelled")),
                                        "matched",
                                        "How it must end"),
                                withDefault("timeout", new Parameter.Time(), "30s", "How long to wait"))));
    }

    @Override
    public List<String> faultPoints() {
        return List.of(Mlx5Driver.FIRMWARE_HANGS);
    }

    @Override
    public Map<String, String> realSettings() {
        return ImmutableMap.of("tag-list-size", "1024");
    }

    @Override
    public Model start(Sim sim, Build build, Arguments settings) {
        return new TestProcess(
                sim,
                TagMatchingDevice.Assumption.valueOf(settings.word("device").toUpperCase(Locale.ROOT)),
                (int) settings.number("tag-list-size"),
                UctFix.SWITCHES.in(build));
    }
}
