package epsim.cli;

import com.google.common.reflect.Reflection;
import epsim.core.Sim;
import epsim.models.Arguments;
import epsim.models.Build;
import epsim.models.Model;
import epsim.models.Parameter;
import epsim.models.Provider;
import epsim.models.fabric.Fabric;
import epsim.models.fabric.Opened;
import epsim.models.internal.catalogue.Catalogue;
import epsim.models.internal.catalogue.Providers;
import java.lang.reflect.InvocationTargetException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** tcp with a double free in every run, and an exception in one. */
public final class SlippingProvider implements Provider {
    /** The model throws when this comes down to zero. */
    static final AtomicInteger RUNS_LEFT = new AtomicInteger();

    private final Provider tcp = Providers.load().named("tcp");
    private final Build latest = Catalogue.of(tcp).revision(Catalogue.LATEST).build();

    @Override
    public String name() {
        return "slipping";
    }

    @Override
    public String description() {
        return "Frees twice, and throws";
    }

    @Override
    public List<Parameter> settings() {
        return tcp.settings();
    }

    @Override
    public Model start(Sim sim, Build build, Arguments settings) {
        Model model = tcp.start(sim, latest, settings);
        return Reflection.newProxy(Fabric.class, (proxy, method, arguments) -> {
            if (method.getReturnType() == Opened.class) {
                if (RUNS_LEFT.decrementAndGet() == 0) {
                    throw new IllegalStateException("a slip in the model");
                }
                long block = sim.heap().malloc(8, "block");
                sim.heap().free(block);
                sim.heap().free(block);
            }
            try {
                return method.invoke(model, arguments);
            } catch (InvocationTargetException e) {
                throw e.getCause();
            }
        });
    }
}
