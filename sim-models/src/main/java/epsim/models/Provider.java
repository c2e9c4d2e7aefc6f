package epsim.models;

import epsim.core.Sim;
import java.net.URL;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A model that scenario files can name. Implementations are found with {@link java.util.ServiceLoader}, are stateless,
 * and are used by several Java threads at once.
 */
public interface Provider {
    /** The name in scenario files: {@code efa}. */
    String name();

    /** One line for {@code epsim list}. */
    String description();

    /** The YAML file of releases and fixes. A provider without one has a single version, {@code latest}. */
    default Optional<URL> catalogue() {
        return Optional.empty();
    }

    /** What a scenario may put under {@code settings}. */
    default List<Parameter> settings() {
        return List.of();
    }

    /**
     * By name, the value that a setting has in the real library or device. A verdict names each setting that has another.
     * Spell it as a scenario would, or use words if no one value is right: "some hundreds". Leave out a setting that the
     * library's users choose too.
     */
    default Map<String, String> realSettings() {
        return Map.of();
    }

    /** The steps that only this model understands. */
    default List<OwnStep> steps() {
        return List.of();
    }

    /** The names of this model's {@link Sim#faultPoint}s that a scenario may allow or force. */
    default List<String> faultPoints() {
        return List.of();
    }

    /** Builds the library's and the device's state for one run, on the main thread. */
    Model start(Sim sim, Build build, Arguments settings);
}
