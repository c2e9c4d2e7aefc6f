package example;

import epsim.core.Sim;
import epsim.models.Arguments;
import epsim.models.Build;
import epsim.models.Model;
import epsim.models.OwnStep;
import epsim.models.Parameter;
import epsim.models.Provider;
import epsim.models.StepContext;
import java.net.URL;
import java.util.List;
import java.util.Optional;

/** Gives scenario files three steps that drive a {@link Toy}. */
public final class ToyProvider implements Provider {
    @Override
    public String name() {
        return "toy";
    }

    @Override
    public String description() {
        return "A completion queue and its endpoints";
    }

    @Override
    public Optional<URL> catalogue() {
        return Optional.ofNullable(ToyProvider.class.getResource("fixes.yaml"));
    }

    @Override
    public List<OwnStep> steps() {
        Parameter made = Parameter.required("name", new Parameter.Defines("toy-ep"), "Its name");
        Parameter used = Parameter.required("endpoint", new Parameter.Uses("toy-ep"), "Which one");
        return List.of(
                new OwnStep("toy-open", "Opens an endpoint", List.of(made)),
                new OwnStep("toy-close", "Closes an endpoint", List.of(used)),
                new OwnStep("toy-read", "Reads the queue", List.of()));
    }

    @Override
    public Model start(Sim sim, Build build, Arguments settings) {
        Toy toy = new Toy(sim, build.has("close-takes-lock"));
        return new Model() {
            @Override
            public int perform(String step, StepContext context) {
                switch (step) {
                    case "toy-open" -> context.define("name", toy.open(context.fullName("name")));
                    case "toy-close" -> toy.close(context.object("endpoint", Long.class));
                    default -> toy.read();
                }
                return 0;
            }
        };
    }
}
