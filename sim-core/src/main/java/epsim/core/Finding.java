package epsim.core;

import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * A defect that a detector saw. Stacks are innermost first. Only a traced run fills {@code freedAt},
 * {@code allocatedAt} and {@code related}, and names objects in full in {@code message}.
 *
 * @param thread the thread or event that failed
 * @param stack where it failed; for a leak, where the block was allocated
 * @param related other threads' parts in it: who is blocked behind a spin, or the other access of a race
 */
public record Finding(
        Kind kind,
        String message,
        String thread,
        List<Frame> stack,
        Optional<Site> freedAt,
        Optional<Site> allocatedAt,
        List<Site> related) {

    public Finding {
        stack = List.copyOf(stack);
        related = List.copyOf(related);
    }

    /** What makes two findings the same one. */
    public Signature signature() {
        return new Signature(kind, stack);
    }

    /** A kind of failure in one place. */
    public record Signature(Kind kind, List<Frame> stack) {
        public Signature {
            stack = List.copyOf(stack);
        }
    }

    /** A thread, where it was, and what it did there: "freed", "waits for srx_lock". */
    public record Site(String thread, String what, List<Frame> stack) {
        public Site {
            stack = List.copyOf(stack);
        }
    }

    /** The kinds of finding. */
    public enum Kind {
        USE_AFTER_FREE,
        DOUBLE_FREE,
        OUT_OF_BOUNDS,
        NULL_DEREFERENCE,
        SEGFAULT,
        HEAP_CORRUPTION,
        STACK_OVERFLOW,
        SPIN,
        DEADLOCK,
        HANG,
        DATA_RACE,
        LEAK,
        ASSERTION,
        /** The provider broke a promise of the API. */
        CONTRACT,
        /** The application broke a rule of the API. */
        MISUSE;

        /** The spelling in reports and scenario files: {@code use-after-free}. */
        public String keyword() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }
}
