package epsim.upstream.internal.ucx;

import epsim.core.Finding;
import epsim.core.Frame;
import epsim.scenarios.internal.language.Result;
import epsim.upstream.internal.library.RealFailure;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/**
 * Whether UCX failed as the model did. UCP inlines most of its functions, so a failure is known by its kind and by the
 * API call that it happens in, and a memory error also by a function that the compiler has kept.
 *
 * @param functions those that the library has a symbol for
 */
record UcxSameness(Set<String> functions) {
    boolean holds(Finding model, RealFailure real) {
        if (model.kind() != real.kind()) {
            return false;
        }
        List<String> stack = model.stack().stream()
                .filter(frame -> !frame.isApplication())
                .map(Frame::function)
                .toList();
        return switch (model.kind()) {
            case HANG -> real.stuck().stream().anyMatch(line -> line.endsWith(" wait for " + awaited(model)));
            case LEAK ->
                model.message().contains(UcxProgram.POOL) && real.message().endsWith(UcxProgram.POOL);
            case ASSERTION -> stack.isEmpty() ? isSameResult(model, real) : real.isAbort() && isSameCall(stack, real);
            case SPIN -> isSameCall(stack, real);
            default -> isSameCall(stack, real) && sharesAnInnerFunction(stack, real);
        };
    }

    private static String awaited(Finding hang) {
        return hang.detail().replaceFirst("^awaits ", "").replaceFirst(" whose peer .*", "");
    }

    private static boolean isSameResult(Finding model, RealFailure real) {
        return real.result().isPresent()
                && model.message()
                        .contains("returned " + Result.spell(real.result().getAsInt()))
                && model.message()
                        .contains(real.message().replaceFirst(".* of ", "").replace('_', '-'));
    }

    private static boolean isSameCall(List<String> stack, RealFailure real) {
        return !stack.isEmpty()
                && stack.get(stack.size() - 1).equals(real.calls().lastFunction());
    }

    private boolean sharesAnInnerFunction(List<String> stack, RealFailure real) {
        List<String> inner = stack.subList(0, stack.size() - 1).stream()
                .filter(functions::contains)
                .toList();
        return inner.isEmpty() || !Collections.disjoint(inner, real.stack());
    }
}
