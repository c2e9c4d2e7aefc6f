package epsim.cli;

import com.google.common.collect.Sets;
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

/** {@link ToyProvider} after its model was corrected: close takes the lock in every release, so seeds give other runs. */
public final class LaterToyProvider implements Provider {
    private final Provider toy = new ToyProvider();

    @Override
    public String name() {
        return toy.name();
    }

    @Override
    public String description() {
        return toy.description();
    }

    @Override
    public Optional<URL> catalogue() {
        return toy.catalogue();
    }

    @Override
    public List<Parameter> settings() {
        return toy.settings();
    }

    @Override
    public List<OwnStep> steps() {
        return toy.steps();
    }

    @Override
    public Model start(Sim sim, Build build, Arguments settings) {
        return toy.start(
                sim, new Build(build.generation(), Sets.union(build.changes(), Set.of("lock-close"))), settings);
    }
}
