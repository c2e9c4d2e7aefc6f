package epsim.upstream.internal.record.log;

import java.util.List;
import java.util.Optional;

/** The program's functions, by the addresses that a log holds. */
@FunctionalInterface
public interface Callers {
    Callers UNKNOWN = address -> List.of();

    /**
     * A function.
     *
     * @param place such as {@code app.c:12}, or only the name of the program or library
     */
    record Caller(String function, String place) {
        @Override
        public String toString() {
            return function + " (" + place + ")";
        }
    }

    /** The function that has this address, and then those that it is inlined into; none if there is no symbol. */
    List<Caller> at(long address);

    /** Who made a call. The functions of libfabric's headers are passed over. A frame is an address to return to. */
    default Optional<Caller> of(List<Long> frames) {
        for (long frame : frames) {
            List<Caller> functions = at(frame - 1);
            Optional<Caller> own = functions.stream()
                    .filter(caller -> !caller.function().startsWith("fi_"))
                    .findFirst();
            if (own.isPresent() || functions.isEmpty()) {
                return own;
            }
        }
        return Optional.empty();
    }
}
