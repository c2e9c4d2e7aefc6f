package epsim.upstream.internal.record.log;

import java.util.List;
import java.util.Set;

/** One call, or one thing that a call returned. {@code struct entry} in layout.h says what each field holds. */
public record Entry(
        Kind kind,
        int thread,
        long begin,
        long end,
        long object,
        long other,
        int result,
        Set<Flag> flags,
        long size,
        long address,
        long value,
        long context,
        List<Holding> locks,
        List<Long> frames,
        String name) {
    /** The end of a call that the process did not return from. */
    public static final long NEVER = Long.MAX_VALUE / 2;

    public boolean has(Flag flag) {
        return flags.contains(flag);
    }

    /** When it took effect. A blocking read may have begun before the operation that it returns. */
    public long time() {
        return kind.isFound() ? end : begin;
    }
}
