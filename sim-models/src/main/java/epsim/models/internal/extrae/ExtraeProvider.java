package epsim.models.internal.extrae;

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
import java.util.Map;
import java.util.Optional;

/** Extrae's memory wrappers, preloaded into a process on glibc 2.31. */
public final class ExtraeProvider implements Provider {
    private static final String LIBRARY = "library";
    private static final String BLOCK = "block";

    @Override
    public String name() {
        return "extrae";
    }

    @Override
    public String description() {
        return "Extrae's interposed malloc and free, and thread-local storage in glibc 2.31's loader";
    }

    @Override
    public Optional<URL> catalogue() {
        return Optional.ofNullable(ExtraeProvider.class.getResource("/epsim/models/extrae.yaml"));
    }

    @Override
    public List<Parameter> settings() {
        return List.of(
                withDefault("stack-size", new Parameter.Size(4096, 8 << 20), "8KiB", "The size of each thread's stack"),
                withDefault("trace-malloc", new Parameter.Flag(), "true", "Whether Extrae traces dynamic memory"),
                withDefault("trace-free", new Parameter.Flag(), "true", "Whether it also traces free"),
                withDefault("threshold", new Parameter.Size(0, 1 << 30), "0", "The smallest malloc that it traces"));
    }

    @Override
    public List<OwnStep> steps() {
        List<Parameter> library = List.of(required("library", new Parameter.Uses(LIBRARY), "An opened library"));
        return List.of(
                new OwnStep("run-constructors", "The loader starts Extrae's constructors", List.of()),
                new OwnStep("start-tracing", "Extrae_init", List.of()),
                new OwnStep("reopen-extrae", "dlopen of the preloaded Extrae, to get a handle", List.of()),
                new OwnStep(
                        "dlopen",
                        "Loads a library that has thread-local storage",
                        List.of(required("name", new Parameter.Defines(LIBRARY), "Its name"))),
                new OwnStep("use-tls", "Reads a thread-local variable of a library", library),
                new OwnStep("dlclose", "Unloads a library", library),
                new OwnStep(
                        "malloc",
                        "Calls the interposed malloc",
                        List.of(
                                required("name", new Parameter.Defines(BLOCK), "The block's name"),
                                withDefault("size", new Parameter.Size(1, 1 << 30), "64", "Its size"))),
                new OwnStep(
                        "free",
                        "Calls the interposed free",
                        List.of(required("block", new Parameter.Uses(BLOCK), "An allocated block"))));
    }

    @Override
    public Map<String, String> realSettings() {
        return ImmutableMap.of("stack-size", "8MiB");
    }

    @Override
    public Model start(Sim sim, Build build, Arguments settings) {
        return new TracedProcess(sim, build, settings);
    }
}
