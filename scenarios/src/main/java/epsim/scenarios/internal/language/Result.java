package epsim.scenarios.internal.language;

import epsim.models.fabric.Errno;
import java.util.List;

/**
 * What a call may return.
 *
 * @param allowed {@link #SUCCESS} or negative error numbers; if empty, anything is allowed
 */
public record Result(List<Integer> allowed) {
    /** Stands for every result that is not negative. */
    public static final int SUCCESS = 0;

    public static final Result ANY = new Result(List.of());
    public static final Result OK = new Result(List.of(SUCCESS));

    public Result {
        allowed = List.copyOf(allowed);
    }

    public static Result of(Errno error) {
        return new Result(List.of(error.result()));
    }

    public boolean allows(long result) {
        return allowed.isEmpty() || allowed.contains((int) Math.min(result, SUCCESS));
    }

    /** For messages: {@code ok or EBUSY}. */
    @Override
    public String toString() {
        return allowed.isEmpty()
                ? "any"
                : String.join(" or ", allowed.stream().map(Result::spell).toList());
    }

    /** The spelling of one result in scenario files: {@code ok}, {@code EBUSY} or {@code -80}. */
    public static String spell(long result) {
        if (result >= SUCCESS) {
            return "ok";
        }
        Errno error = Errno.of(result);
        return error.result() == result ? error.name() : String.valueOf(result);
    }
}
