package epsim.upstream.internal.library;

import com.google.common.collect.ImmutableMap;
import java.util.ArrayList;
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
    /** The scheduler's own quick check, which stops at the library's first use of a block that it has freed, and lists those that it never frees. */
    FENCED;

    private static final int VALGRIND_SLOWDOWN = 10;
    private static final int ASAN_SLOWDOWN = 2;

    /** Whether the first memory error is what the run reports, rather than some later effect of it. */
    public boolean seesFirstError(Library library) {
        return library.hasAsan() || this != PLAIN;
    }

    public boolean usesValgrind(Library library) {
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
                        "--read-inline-info=no",
                        "--freelist-vol=1000000000",
                        "--num-callers=40",
                        "--child-silent-after-fork=yes",
                        "--error-exitcode=1",
                        "--show-leak-kinds=definite,indirect,possible",
                        "--errors-for-leak-kinds=none",
                        "--leak-check=" + (this == LEAKS ? "full" : "no"),
                        "--exit-on-first-error=" + (this == LEAKS ? "no" : "yes"));
    }

    /** The program's arguments: its plan, its limit in seconds, and how many times slower than usual it runs. */
    public List<String> arguments(Library library) {
        int slowdown = usesValgrind(library) ? VALGRIND_SLOWDOWN : library.hasAsan() ? ASAN_SLOWDOWN : 1;
        List<String> arguments = new ArrayList<>(List.of(
                SteeredProgram.PLAN, Long.toString(Workshop.TIME_LIMIT.toSeconds()), Integer.toString(slowdown)));
        if (this == FENCED && !library.hasAsan()) {
            arguments.add("fenced");
        }
        return arguments;
    }

    public Map<String, String> variables(Library library) {
        return library.hasAsan()
                ? ImmutableMap.of("ASAN_OPTIONS", "quarantine_size_mb=1000:detect_leaks=" + (this == LEAKS ? 1 : 0))
                : ImmutableMap.of();
    }
}
