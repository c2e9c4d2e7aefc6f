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
 * @param detail what tells it from other failures of its kind in the same place: the rule that was broken, or what was
 *     awaited and why it cannot come. It names no object and is the same in every run. Empty if there is no such thing
 * @param step the scenario's step that the thread was in
 */
public record Finding(
        Kind kind,
        String message,
        String thread,
        List<Frame> stack,
        Optional<Site> freedAt,
        Optional<Site> allocatedAt,
        List<Site> related,
        String detail,
        Optional<ScenarioStep> step) {

    public Finding {
        stack = List.copyOf(stack);
        related = List.copyOf(related);
    }

    public Finding(
            Kind kind,
            String message,
            String thread,
            List<Frame> stack,
            Optional<Site> freedAt,
            Optional<Site> allocatedAt,
            List<Site> related) {
        this(kind, message, thread, stack, freedAt, allocatedAt, related, "", Optional.empty());
    }

    /** What makes two findings the same one. */
    public Signature signature() {
        return new Signature(
                kind,
                stack,
                detail,
                isKnownByItsStep() ? step.map(ScenarioStep::identity).orElse("") : "");
    }

    /** A library's defect is the same from whichever step it is reached, but all steps share the application's frames. */
    private boolean isKnownByItsStep() {
        return switch (kind) {
            case MISUSE, HANG -> true;
            case ASSERTION, DEADLOCK, DOUBLE_FREE ->
                !stack.isEmpty() && stack.get(0).isApplication();
            default -> false;
        };
    }

    /**
     * A kind of failure in one place. It holds no seed, no line of a scenario and no generated name.
     *
     * @param detail see {@link Finding#detail}
     * @param step the {@link ScenarioStep#identity} of its step; empty if the step makes no difference
     */
    public record Signature(Kind kind, List<Frame> stack, String detail, String step) {
        public Signature {
            stack = stack.stream()
                    .map(frame -> new Frame(frame.function(), frame.file()))
                    .toList();
        }

        public Signature(Kind kind, List<Frame> stack) {
            this(kind, stack, "", "");
        }

        /** Whether the other is this one, apart from a detail or a step that this one leaves open, as older files do. */
        public boolean covers(Signature other) {
            return kind == other.kind
                    && stack.equals(other.stack)
                    && (detail.isEmpty() || detail.equals(other.detail))
                    && (step.isEmpty() || step.equals(other.step));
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
