package epsim.scenarios.internal.interpreter.objects;

import epsim.core.Sim;
import epsim.core.Timer;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The timeout of one wait, if it has one. */
public final class Patience {
    private final @Nullable Timer timer;

    public Patience(Sim sim, Optional<Duration> timeout) {
        timer = timeout.map(sim::timer).orElse(null);
    }

    /** It only reads tracked state. */
    public boolean isOver() {
        return timer != null && timer.expired();
    }

    public boolean isEndless() {
        return timer == null;
    }

    /** Stops the timer, and returns the wait's result. */
    public int end(int result) {
        if (timer != null) {
            timer.cancel();
        }
        return result;
    }
}
