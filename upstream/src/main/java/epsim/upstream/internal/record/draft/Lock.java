package epsim.upstream.internal.record.draft;

import epsim.upstream.internal.record.history.Named;
import java.util.Optional;

/**
 * A mutex of the scenario.
 *
 * @param order mutexes are always taken in this order, so that they cannot deadlock
 */
public record Lock(int order, Optional<Remark> remark) implements Named {
    @Override
    public String stem() {
        return "mutex";
    }
}
