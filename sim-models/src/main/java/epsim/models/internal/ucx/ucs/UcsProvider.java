package epsim.models.internal.ucx.ucs;

import static epsim.models.Parameter.withDefault;

import epsim.core.Sim;
import epsim.models.Arguments;
import epsim.models.Build;
import epsim.models.Model;
import epsim.models.OwnStep;
import epsim.models.Parameter;
import epsim.models.Provider;
import epsim.models.internal.os.Mappings;
import java.net.URL;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** UCX's handler for error signals. */
public final class UcsProvider implements Provider {
    @Override
    public String name() {
        return "ucs";
    }

    @Override
    public String description() {
        return "UCX's handler for error signals, and the backtrace that it prints";
    }

    @Override
    public Optional<URL> catalogue() {
        return Optional.ofNullable(UcsProvider.class.getResource("/epsim/models/ucs.yaml"));
    }

    @Override
    public List<Parameter> settings() {
        return List.of(withDefault(
                "handle-errors",
                new Parameter.OneOf(List.of("bt", "bt-freeze", "freeze", "debug", "none")),
                "bt",
                "UCX_HANDLE_ERRORS"));
    }

    @Override
    public List<OwnStep> steps() {
        return List.of(
                new OwnStep("load-ucx", "Loads libucs, which installs its handler", List.of()),
                new OwnStep(
                        "install-handler",
                        "Installs the application's handler, which restores the previous action and raises again",
                        List.of()),
                new OwnStep(
                        "exhaust-memory",
                        "From here on mmap fails",
                        List.of(withDefault(
                                "pages-left", new Parameter.Count(0, 1024), "0", "Pages that can still be mapped"))),
                new OwnStep(
                        "crash",
                        "The application faults",
                        List.of(withDefault(
                                "signal",
                                new Parameter.OneOf(List.of("segv", "bus", "ill", "fpe")),
                                "segv",
                                "The signal of the fault"))));
    }

    @Override
    public List<String> faultPoints() {
        return List.of(Mappings.MMAP_FAILS);
    }

    @Override
    public Model start(Sim sim, Build build, Arguments settings) {
        return new CrashingServer(
                sim,
                ErrorSignalHandler.Mode.valueOf(constant(settings.word("handle-errors"))),
                UcsFix.SWITCHES.in(build));
    }

    static String constant(String word) {
        return word.toUpperCase(Locale.ROOT).replace('-', '_');
    }
}
