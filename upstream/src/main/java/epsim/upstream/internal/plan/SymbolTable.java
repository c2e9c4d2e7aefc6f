package epsim.upstream.internal.plan;

import epsim.core.Frame;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Makes a stack of the model and one of the library comparable. The compiler inlines some functions, so only those
 * that the library's file names can be in both.
 */
public record SymbolTable(Set<String> functions) {
    /** Small helpers that are a frame in one build and inlined in the next. */
    private static final Pattern HELPER =
            Pattern.compile("(dlist|slist|ofi_(mutex|spin|genlock|nolock|atomic|buf|ibuf))_\\w+|fi_\\w+");

    public boolean isStripped() {
        return functions.isEmpty();
    }

    public List<String> ofModel(List<Frame> stack) {
        return ofLibrary(stack.stream()
                .filter(frame -> !frame.isApplication())
                .map(Frame::function)
                .toList());
    }

    public List<String> ofLibrary(List<String> stack) {
        return stack.stream()
                .filter(function -> functions.contains(function)
                        && !HELPER.matcher(function).matches())
                .distinct()
                .toList();
    }
}
