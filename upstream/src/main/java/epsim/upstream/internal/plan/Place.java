package epsim.upstream.internal.plan;

import com.google.common.base.Splitter;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A switch point or an allocation that a run on the library came by.
 *
 * @param line that of the move in the plan that it belongs to
 * @param number its place among those of its call, counting from 1
 * @param what such as {@code lock}, {@code unlock}, {@code free} or {@code allocation}
 * @param stack as {@link SymbolTable} leaves it
 */
record Place(int line, int number, String what, List<String> stack) {
    private static final Pattern LINE =
            Pattern.compile("^steering: line (\\d+) place (\\d+), (.*) in((?: \\w+)*)$", Pattern.MULTILINE);

    static List<Place> in(String log, SymbolTable symbols) {
        return LINE.matcher(log)
                .results()
                .map(match -> new Place(
                        Integer.parseInt(match.group(1)),
                        Integer.parseInt(match.group(2)),
                        match.group(3),
                        symbols.ofLibrary(Splitter.on(' ').splitToList(match.group(4)))))
                .toList();
    }

    /** Whether its innermost function is that stack's. */
    boolean isIn(List<String> other) {
        return !stack.isEmpty() && !other.isEmpty() && stack.get(0).equals(other.get(0));
    }
}
