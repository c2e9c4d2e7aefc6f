package epsim.explore.internal.generate;

import epsim.scenarios.internal.language.Scenario;
import java.util.List;

/** An application, and the choices that give it again. */
public record Generated(Scenario application, List<Integer> choices) {
    public Generated {
        choices = List.copyOf(choices);
    }
}
