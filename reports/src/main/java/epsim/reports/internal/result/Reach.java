package epsim.reports.internal.result;

import java.util.List;
import java.util.Optional;

/**
 * What a sweep explored, so that a green sweep that explored nothing shows.
 *
 * @param distinctSchedules an estimate unless {@code exact}
 * @param faultPointsNeverReached the faults that the scenario allows and that no run came to
 * @param faultPointsNeverFailed the places, as "name at site", that runs passed and that never failed
 * @param functions absent if function entries were not measured
 */
public record Reach(
        long distinctSchedules,
        boolean exact,
        List<String> faultPointsNeverReached,
        List<String> faultPointsNeverFailed,
        Optional<Functions> functions) {

    public Reach {
        faultPointsNeverReached = List.copyOf(faultPointsNeverReached);
        faultPointsNeverFailed = List.copyOf(faultPointsNeverFailed);
    }

    /** How many upstream functions the model has, and those that no run entered. */
    public record Functions(int modelled, List<String> neverReached) {
        public Functions {
            neverReached = List.copyOf(neverReached);
        }
    }
}
