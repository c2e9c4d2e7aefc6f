package epsim.upstream.internal.confirm;

import epsim.core.Finding;
import epsim.core.Frame;
import epsim.scenarios.internal.language.Result;
import epsim.upstream.internal.library.RealFailure;
import epsim.upstream.internal.plan.SymbolTable;
import java.util.Collections;
import java.util.List;

/**
 * Whether the library failed as the model did. The compiler inlines some functions and the model leaves some out, so
 * whole stacks are seldom equal.
 */
public record Sameness(SymbolTable symbols) {
    /** How many calls deeper than the model the library may fail. */
    private static final int MOST_EXTRA_FRAMES = 2;

    /** A completion for an operation whose context the application has freed, as it may after the close. */
    private static final String LATE_COMPLETION = "rule C8";

    /** Whether a run can show such a finding at all. */
    public static boolean isObservable(Finding finding) {
        return switch (finding.kind()) {
            case DATA_RACE, MISUSE, STACK_OVERFLOW -> false;
            default -> true;
        };
    }

    static boolean isOfApplicationMemory(Finding finding) {
        return switch (finding.kind()) {
            case CONTRACT -> finding.detail().equals(LATE_COMPLETION);
            case USE_AFTER_FREE, DOUBLE_FREE ->
                isInApplication(finding.stack())
                        || finding.freedAt()
                                .filter(site -> isInApplication(site.stack()))
                                .isPresent();
            default -> false;
        };
    }

    private static boolean isInApplication(List<Frame> stack) {
        return stack.stream().allMatch(Frame::isApplication);
    }

    /** Those that fail in the same function as the library, or else those that fail in a caller of it. */
    List<ModelFailure> among(List<ModelFailure> known, RealFailure real) {
        for (int extra = 0; extra <= MOST_EXTRA_FRAMES; extra++) {
            int skipped = extra;
            List<ModelFailure> same = known.stream()
                    .filter(failure -> holds(failure, real, skipped))
                    .toList();
            if (!same.isEmpty()) {
                return same;
            }
        }
        return List.of();
    }

    private boolean holds(ModelFailure failure, RealFailure real, int skipped) {
        Finding model = failure.finding();
        if (real.stack().contains(RealFailure.COMPLETION_HANDLER)) {
            return real.kind() == Finding.Kind.USE_AFTER_FREE
                    && isOfApplicationMemory(model)
                    && isInApplication(model.stack());
        }
        if (model.kind() != real.kind()) {
            return false;
        }
        return switch (model.kind()) {
            case HANG -> isSameHang(failure, real);
            case CONTRACT -> isSameBreach(failure, real);
            case LEAK ->
                symbols.isStripped() ? !real.isMerelyUnfreed() : isSamePlace(model.stack(), real.stack(), skipped);
            case DEADLOCK ->
                isSameHang(failure, real)
                        || (!symbols.isStripped() && isSamePlace(model.stack(), real.stack(), skipped));
            case ASSERTION ->
                isInApplication(model.stack()) ? isSameResult(failure, real) : isSameCrash(failure, real, skipped);
            default -> isSameCrash(failure, real, skipped);
        };
    }

    /** The model may name a thread of the library, which makes no calls. */
    private boolean isSameHang(ModelFailure failure, RealFailure real) {
        Finding model = failure.finding();
        if (failure.calls().all().isEmpty() && !isInApplication(model.stack())) {
            return real.stuck().stream().anyMatch(line -> line.contains("#"));
        }
        return real.stuck()
                .contains(RealFailure.stuckAfter(
                        model.thread(), failure.calls().lastButPolls().orElse("")));
    }

    private static boolean isSameBreach(ModelFailure failure, RealFailure real) {
        boolean ofCall = failure.finding().detail().matches("rule (C[1-5]|W1)");
        return real.isOfWrongBytes()
                ? !ofCall && failure.finding().message().contains("bytes")
                : ofCall && failure.calls().last().equals(real.calls().last());
    }

    private static boolean isSameResult(ModelFailure failure, RealFailure real) {
        return real.result().isPresent()
                && failure.calls().lastButPolls().equals(real.calls().lastButPolls())
                && failure.finding()
                        .message()
                        .contains("returned "
                                + Result.spell(Math.min(0, real.result().getAsInt())));
    }

    private boolean isSameCrash(ModelFailure failure, RealFailure real, int skipped) {
        Finding model = failure.finding();
        String function =
                failure.calls().all().isEmpty() ? "runs" : failure.calls().lastFunction();
        if (!function.equals(real.calls().lastFunction())
                || real.result().isPresent()
                || (real.isOfPoolSlot() && !model.message().contains("pool slot"))) {
            return false;
        }
        if (symbols.isStripped() || isInApplication(model.stack())) {
            return real.stack().isEmpty()
                    && (function.equals("runs")
                            || failure.calls().last().equals(real.calls().last()));
        }
        if (real.isOfPoolSlot()) {
            return sharesAFunction(model.stack(), real.stack());
        }
        if (model.kind() == Finding.Kind.SPIN) {
            return symbols.ofModel(model.stack()).stream().limit(1).allMatch(real.stack()::contains);
        }
        // The API's inline functions read the object themselves, which the model leaves to the provider's first
        // function.
        boolean inInlineFunction = real.stack().isEmpty()
                && !real.freedAt().isEmpty()
                && skipped == MOST_EXTRA_FRAMES
                && failure.calls().last().equals(real.calls().last());
        // If the compiler has inlined all that the model has of the call, only the call is left to compare.
        boolean allInlined = symbols.ofModel(model.stack()).isEmpty()
                && skipped == MOST_EXTRA_FRAMES
                && failure.calls().last().equals(real.calls().last());
        return (inInlineFunction || allInlined || isSamePlace(model.stack(), real.stack(), skipped))
                && model.freedAt()
                        .map(site -> sharesAFunction(site.stack(), real.freedAt()))
                        .orElse(true);
    }

    /** The innermost functions are the same, and so is a caller, if both have one. Shared callers are in one order. */
    private boolean isSamePlace(List<Frame> modelStack, List<String> realStack, int skipped) {
        List<String> model = symbols.ofModel(modelStack);
        List<String> real = symbols.ofLibrary(realStack).stream().skip(skipped).toList();
        if (model.isEmpty() || real.isEmpty() || !model.get(0).equals(real.get(0))) {
            return false;
        }
        List<String> shared = model.stream().filter(real::contains).toList();
        return shared.equals(real.stream().filter(model::contains).toList())
                && shared.size() >= Math.min(2, Math.min(model.size(), real.size()));
    }

    /** A free or an unlock is often a tail call, which leaves no frame, so any shared function will do. */
    private boolean sharesAFunction(List<Frame> modelStack, List<String> realStack) {
        List<String> model = symbols.ofModel(modelStack);
        List<String> real = symbols.ofLibrary(realStack);
        return real.isEmpty() || model.isEmpty() || !Collections.disjoint(model, real);
    }
}
