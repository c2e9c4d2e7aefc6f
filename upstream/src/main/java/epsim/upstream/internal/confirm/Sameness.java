package epsim.upstream.internal.confirm;

import epsim.core.Finding;
import epsim.core.Frame;
import epsim.upstream.internal.library.RealFailure;
import epsim.upstream.internal.plan.Plan;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Whether the library failed as the model did. The compiler inlines some functions and the model leaves some out, so
 * whole stacks are seldom equal.
 *
 * @param functions those in the library's symbol table
 */
record Sameness(Set<String> functions) {
    /** Small helpers that are a frame in one build and inlined in the next. */
    private static final Pattern HELPER =
            Pattern.compile("(dlist|slist|ofi_(mutex|spin|genlock|atomic|buf|ibuf))_\\w+|fi_\\w+");

    /** Whether a run can show such a finding at all. */
    static boolean isObservable(Finding finding) {
        return switch (finding.kind()) {
            case DATA_RACE, CONTRACT, MISUSE, STACK_OVERFLOW -> false;
            case HANG -> true;
            default -> finding.stack().stream().anyMatch(frame -> !frame.isApplication());
        };
    }

    /** {@code plan} is of a run in which the model has the finding. */
    boolean holds(Finding model, Plan plan, RealFailure real) {
        if (model.kind() != real.kind()) {
            return false;
        }
        return switch (model.kind()) {
            case HANG ->
                real.stuck()
                        .contains(RealFailure.stuckAfter(
                                model.thread(), plan.lastCallOf(model.thread()).orElse("")));
            case USE_AFTER_FREE, DOUBLE_FREE ->
                isSamePlace(model.stack(), real.stack())
                        && model.freedAt()
                                .map(site -> isSameFree(site.stack(), real.freedAt()))
                                .orElse(true);
            default -> isSamePlace(model.stack(), real.stack());
        };
    }

    /** The innermost functions are the same, and so is a caller, if both have one. Shared callers are in one order. */
    private boolean isSamePlace(List<Frame> modelStack, List<String> realStack) {
        List<String> model = comparable(names(modelStack));
        List<String> real = comparable(realStack);
        if (model.isEmpty() || real.isEmpty() || !model.get(0).equals(real.get(0))) {
            return false;
        }
        List<String> shared = model.stream().filter(real::contains).toList();
        return shared.equals(real.stream().filter(model::contains).toList())
                && shared.size() >= Math.min(2, Math.min(model.size(), real.size()));
    }

    /** A call of {@code free} is often a tail call, which leaves no frame, so any shared function will do. */
    private boolean isSameFree(List<Frame> modelStack, List<String> realStack) {
        List<String> model = comparable(names(modelStack));
        List<String> real = comparable(realStack);
        return real.isEmpty() ? model.size() <= 1 : !Collections.disjoint(model, real);
    }

    private static List<String> names(List<Frame> stack) {
        return stack.stream()
                .filter(frame -> !frame.isApplication())
                .map(Frame::function)
                .toList();
    }

    private List<String> comparable(List<String> stack) {
        return stack.stream()
                .filter(function -> functions.contains(function)
                        && !HELPER.matcher(function).matches())
                .distinct()
                .toList();
    }
}
