package epsim.explore.internal.workers;

import com.google.common.base.Stopwatch;
import com.google.common.collect.Comparators;
import java.time.Duration;
import java.util.Optional;

/**
 * When a command, or its part for one scenario, must end. Both times are readings of the clock.
 *
 * @param planned what a search plans for
 * @param latest when all work stops. It is a little later, so that a failure at the very end is still explained
 */
public record Deadline(Stopwatch clock, Duration planned, Duration latest) {
    private static final Duration NEVER = Duration.ofDays(1_000_000);
    private static final Duration LEAST_OVERRUN = Duration.ofMillis(500);

    /** {@code time} counts from the start of the clock. Without it, the deadline never passes. */
    public static Deadline after(Stopwatch clock, Optional<Duration> time) {
        return time.filter(limit -> limit.compareTo(NEVER) < 0)
                .map(limit -> new Deadline(
                        clock, limit, limit.plus(limit.dividedBy(10)).plus(LEAST_OVERRUN)))
                .orElse(new Deadline(clock, NEVER, NEVER));
    }

    public boolean isSet() {
        return !planned.equals(NEVER);
    }

    public boolean hasPassed() {
        return isSet() && clock.elapsed().compareTo(latest) >= 0;
    }

    /** Until the planned end. */
    public Duration left() {
        return Comparators.max(Duration.ZERO, planned.minus(clock.elapsed()));
    }

    /** For the first of so many parts that share what is left. It may overrun by as much again, at the others' cost. */
    public Deadline firstOf(int parts) {
        if (!isSet() || parts == 1) {
            return this;
        }
        Duration share = left().dividedBy(parts);
        Duration end = clock.elapsed().plus(share);
        return new Deadline(clock, end, Comparators.min(latest, end.plus(share).plus(LEAST_OVERRUN)));
    }

    /** Leaves the overrun to the work that comes next. */
    public Deadline withoutOverrun() {
        return new Deadline(clock, planned, planned);
    }

    Deadline extendedBy(Duration more) {
        return new Deadline(clock, planned, latest.plus(more));
    }
}
