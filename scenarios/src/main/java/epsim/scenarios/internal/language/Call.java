package epsim.scenarios.internal.language;

import com.google.common.collect.ImmutableMap;
import epsim.models.OwnStep;
import epsim.models.Provider;
import epsim.models.fabric.Domain;
import epsim.models.fabric.Endpoint;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/** A step that has a result, which {@link Step.Expecting} can state. */
public sealed interface Call extends Step {
    /** {@code domain}. */
    record OpenDomain(String name, Domain.Attributes attributes) implements Call {
        public static final Domain.Attributes DEFAULTS =
                new Domain.Attributes(Domain.Threading.SAFE, Domain.Progress.MANUAL, true, false);
    }

    /** {@code cq}. */
    record OpenCq(String name, Name domain, boolean waitObject) implements Call {}

    /** {@code av}. */
    record OpenAv(String name, Name domain) implements Call {}

    /** {@code eq}. */
    record OpenEq(String name) implements Call {}

    /**
     * {@code endpoint}: opens, binds and, unless told not to, enables.
     *
     * @param type if absent, RDM where the provider has it; else MSG, connected on first use
     */
    record OpenEndpoint(
            String name,
            Name domain,
            Optional<Name> txCq,
            Optional<Name> rxCq,
            Optional<Name> av,
            Optional<Name> eq,
            Optional<Endpoint.Type> type,
            boolean enable)
            implements Call {}

    /** {@code mr}. */
    record RegisterMemory(String name, Name domain, Name buffer) implements Call {}

    /** {@code enable}. */
    record Enable(Name endpoint) implements Call {}

    /** {@code close}; with {@code retry}, for as long as it is refused with {@code EBUSY}. */
    record Close(Name object, boolean retry) implements Call {}

    /** {@code insert-address}; {@code av} is an address vector, or an endpoint that stands for its own. */
    record InsertAddress(Name av, Name peer) implements Call {}

    /** {@code remove-address}; {@code av} is as in {@link InsertAddress}. */
    record RemoveAddress(Name av, Name peer) implements Call {}

    /** {@code connect}; with {@code await}, it reads the EQ until the connection is made or has failed. */
    record Connect(Name endpoint, Name peer, boolean await) implements Call {}

    /** {@code shutdown}. */
    record Shutdown(Name endpoint) implements Call {}

    /**
     * {@code send}, {@code receive} or {@code read}.
     *
     * @param peer absent for a receive from anyone, and optional on a connected endpoint
     * @param buffer if absent, each operation has a buffer of its own
     * @param name names all {@code count} operations together
     * @param minFree of a multi-receive buffer, and 0 otherwise
     */
    record Post(
            Verb verb,
            Name endpoint,
            Optional<Name> peer,
            long size,
            int count,
            OptionalLong tag,
            Optional<Name> buffer,
            Optional<String> name,
            long minFree)
            implements Call {
        public static final long DEFAULT_SIZE = 64;
    }

    /** The data transfer calls. */
    enum Verb {
        SEND,
        SEND_VECTOR,
        RECEIVE,
        MULTI_RECEIVE,
        READ;

        public boolean receives() {
            return this == RECEIVE || this == MULTI_RECEIVE;
        }

        public boolean fillsBuffer() {
            return receives() || this == READ;
        }
    }

    /** {@code cancel}. */
    record Cancel(Name operation) implements Call {}

    /**
     * {@code wait}: for an operation, all of an endpoint's operations, a signal or a thread. Its result is the first
     * error of what it waited for.
     *
     * @param poll whether it reads the CQs of the operation or endpoint itself
     */
    record Wait(Name target, boolean poll) implements Call {}

    /** {@code cq-signal}. */
    record SignalCq(Name cq) implements Call {}

    /** A step of the provider's own, with its arguments as a file spells them. */
    record Own(String step, Map<String, String> arguments) implements Call {
        public Own {
            arguments = ImmutableMap.copyOf(arguments);
        }

        /** Throws {@link ScenarioException} if the provider has no such step. */
        public OwnStep declaration(Provider provider, Origin origin) {
            return provider.steps().stream()
                    .filter(declared -> declared.name().equals(step))
                    .findFirst()
                    .orElseThrow(() -> origin.error(
                            this, provider.name() + " has no step '" + step + "'. Remove it, or keep the provider."));
        }
    }
}
