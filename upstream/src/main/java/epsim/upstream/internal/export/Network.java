package epsim.upstream.internal.export;

import epsim.explore.internal.target.ScenarioTarget;
import java.util.List;
import java.util.Optional;

/** What carries an exported program's traffic, and all that differs in the program because of it. */
interface Network {
    static Network of(ScenarioTarget target) {
        return switch (target.provider().name()) {
            case SoftEfa.PROVIDER, SoftEfa.DIRECT -> new SoftEfa(target);
            case SharedMemory.PROVIDER -> new SharedMemory(target);
            default -> new Loopback(target);
        };
    }

    /** What libfabric calls the provider. */
    String provider();

    /** Initializers of the runtime's {@code struct scenario} that only this network has. */
    List<String> fields();

    /** The function of the runtime that arms this fault point, if there is one. */
    Optional<String> injector(String fault);

    /** Whether the scheduler can make this fault point strike. */
    default boolean isSteerable(String fault) {
        return true;
    }

    /** How the program differs from the scenario on this network, a sentence each. */
    List<String> limits();

    /** Shell commands that build {@code reproducer.c}. */
    List<String> buildCommands();

    /** A sentence that says where the traffic goes. */
    String traffic();

    /** The C that comes before the scenario. */
    String declarations();

    /** The C that comes after the scenario. */
    String runtime();

    /** The C of the scheduler, which comes after that. */
    String steering();
}
