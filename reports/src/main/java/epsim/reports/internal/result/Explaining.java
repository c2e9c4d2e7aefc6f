package epsim.reports.internal.result;

import java.time.Duration;
import java.util.List;

/**
 * The work that came after a search.
 *
 * @param elapsed its part of the result's time
 * @param notSeenInTime what the scenario expects and no run showed, where more time might have
 */
public record Explaining(Duration elapsed, List<String> notSeenInTime) {
    public static final Explaining NONE = new Explaining(Duration.ZERO, List.of());

    public Explaining {
        notSeenInTime = List.copyOf(notSeenInTime);
    }
}
