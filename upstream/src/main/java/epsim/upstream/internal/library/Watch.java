package epsim.upstream.internal.library;

import com.google.common.collect.ImmutableMap;
import java.util.List;
import java.util.Map;

/** How a run is watched. A library that was built with AddressSanitizer is watched by that in every case. */
public enum Watch {
    /** Valgrind, which stops at the first memory error. */
    MEMORY,
    /** Valgrind, which also lists the blocks that are lost at the end. */
    LEAKS,
    /** No checker, so the program goes on after a memory error, as the model does with {@code memory: glibc}. */
    PLAIN,
    /** No checker, and freed memory is overwritten. This finds quickly the orders that deserve a checker. */
    POISONED;

    private static final int VALGRIND_SLOWDOWN = 10;
    private static final int ASAN_SLOWDOWN = 3;

    /** Whether the first memory error is what the run reports, rather than some later effect of it. */
    public boolean seesFirstError(Library library) {
        return library.hasAsan() || usesValgrind(library);
    }

    private boolean usesValgrind(Library library) {
        return !library.hasAsan() && (this == MEMORY || this == LEAKS);
    }

    /** The words that go before the program's name. A pool of operations alone has 11 MB, hence the long free list. */
    public List<String> launcher(Library library) {
        return !usesValgrind(library)
                ? List.of()
                : List.of(
                        "valgrind",
                        "-q",
                        "--vgdb=no",
                        "--undef-value-errors=no",
                        "--freelist-vol=1000000000",
                        "--num-callers=40",
                        "--child-silent-after-fork=yes",
                        "--error-exitcode=1",
                        "--show-leak-kinds=definite",
                        "--errors-for-leak-kinds=definite",
                        this == LEAKS ? "--leak-check=full" : "--exit-on-first-error=yes");
    }

    /** The program's arguments: its plan, its limit in seconds, and how many times slower than usual it runs. */
    public List<String> arguments(Library library) {
        int slowdown = usesValgrind(library) ? VALGRIND_SLOWDOWN : library.hasAsan() ? ASAN_SLOWDOWN : 1;
        return List.of(SteeredProgram.PLAN, Long.toString(Workshop.TIME_LIMIT.toSeconds()), Integer.toString(slowdown));
    }

    public Map<String, String> variables(Library library) {
        if (library.hasAsan()) {
            return ImmutableMap.of("ASAN_OPTIONS", "detect_leaks=0:quarantine_size_mb=1000");
        }
        return this == POISONED
                ? ImmutableMap.of("GLIBC_TUNABLES", "glibc.malloc.perturb=165:glibc.malloc.tcache_count=0")
                : ImmutableMap.of();
    }
}
