package epsim.scenarios.internal.language.check;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.scenarios.internal.language.Kinds;
import epsim.scenarios.internal.language.Name;
import epsim.scenarios.internal.language.Origin;
import epsim.scenarios.internal.language.Referent;
import epsim.scenarios.internal.language.Step;
import epsim.scenarios.internal.language.Steps;
import epsim.scenarios.internal.language.Values;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Checks the names that one list of steps uses, in the order in which they are written. */
final class NameChecker {
    /** Whose steps they are. */
    enum Place {
        SETUP,
        THREAD,
        TEARDOWN
    }

    private final Symbols symbols;
    private final Origin origin;
    private final String scope;
    private final Place place;
    /** The names that need no owner in front at this point. */
    private final Map<String, Symbol> visible = new LinkedHashMap<>();

    private final Set<Name> revealed = new HashSet<>();

    /** {@code before} are the main thread's steps that have run by the time these start. */
    NameChecker(Symbols symbols, Origin origin, String scope, Place place, List<Step> before) {
        this.symbols = symbols;
        this.origin = origin;
        this.scope = scope;
        this.place = place;
        for (Symbol symbol : symbols.in(Symbols.MAIN)) {
            if (symbol.definitions().isEmpty() || symbol.kind().equals(Kinds.SIGNAL)) {
                visible.put(symbol.name(), symbol);
            }
        }
        Steps.flatten(before).forEach(step -> reveal(Symbols.MAIN, step));
    }

    /** Makes what this step names visible to the steps after it. */
    void passed(Step step) {
        reveal(scope, step);
    }

    @CanIgnoreReturnValue
    Symbol use(Name name, Referent referent) {
        return use(name, name, referent);
    }

    /** Returns a symbol that has the definitions of all that the name may stand for. Errors point at {@code part}. */
    @CanIgnoreReturnValue
    Symbol use(Name name, Object part, Referent referent) {
        Symbol symbol = name.owner().isPresent()
                ? symbols.find(ownerOf(name, part, referent), name.simple()).orElse(null)
                : visible.get(name.simple());
        if (symbol == null) {
            throw origin.error(part, missing(name, referent));
        }
        if (!symbol.canBe(referent)) {
            String maker = symbol.isProviders() ? " of the provider's own" : "";
            throw origin.error(
                    part,
                    "'" + name + "' is the wrong kind of thing (" + symbol.kind() + maker + "). Name "
                            + kindsOf(referent) + " here" + listed(candidates(referent)));
        }
        if (symbol.kind().equals(Kinds.THREAD)
                && (place == Place.SETUP || symbol.name().equals(scope))) {
            throw origin.error(
                    part, "the thread '" + name + "' cannot have ended at this point. Wait for it elsewhere.");
        }
        return symbol;
    }

    private void reveal(String home, Step step) {
        for (Step.Definition definition : symbols.definitionsOf(step)) {
            symbols.find(home, definition.name())
                    .filter(symbol -> revealed.add(Name.in(home, 0, symbol.name())))
                    .ifPresent(symbol -> visible.merge(symbol.name(), symbol, NameChecker::union));
        }
    }

    /** A thread's name stands for the scenario's object of that name until the thread has made its own. */
    private static Symbol union(Symbol outer, Symbol inner) {
        List<Step> definitions = Stream.concat(outer.definitions().stream(), inner.definitions().stream())
                .toList();
        return new Symbol(inner.name(), inner.kind(), inner.index(), definitions);
    }

    private String ownerOf(Name name, Object part, Referent referent) {
        Name.Owner owner = name.owner().orElseThrow();
        String thread = owner.thread();
        Integer copies = symbols.copies().get(thread);
        if (copies == null) {
            throw origin.error(
                    part, Values.unknown("thread", thread, symbols.copies().keySet()));
        }
        if (place == Place.SETUP) {
            throw origin.error(
                    part,
                    "'setup' runs before the threads, so it cannot use '" + name + "'. Move this step to a thread.");
        }
        boolean several = owner.copy() == Name.Owner.EVERY_COPY;
        if (owner.copy() >= copies
                || (several && !referent.everyCopy())
                || (owner.copy() == Name.Owner.ONLY_COPY && copies > 1)) {
            throw origin.error(
                    part,
                    "'" + name + "' must name one copy of '" + thread + "', from " + Name.in(thread, 0, name.simple())
                            + " to " + Name.in(thread, copies - 1, name.simple()) + ".");
        }
        return thread;
    }

    private String missing(Name name, Referent referent) {
        if (name.owner().isEmpty()
                && Stream.of(scope, Symbols.MAIN)
                        .anyMatch(home -> symbols.find(home, name.simple()).isPresent())) {
            return "'" + name + "' is used before the step that makes it. Move that step up.";
        }
        List<String> candidates = candidates(referent);
        for (String candidate : candidates) {
            if (name.owner().isEmpty() && candidate.endsWith("." + name.simple())) {
                return "'" + name + "' belongs to a thread. Did you mean '" + candidate + "'?";
            }
        }
        return candidates.isEmpty()
                ? "unknown name '" + name + "'. Nothing makes " + kindsOf(referent) + " that this step could use."
                : Values.unknown("name", name.toString(), candidates);
    }

    private List<String> candidates(Referent referent) {
        List<String> names = new ArrayList<>();
        visible.values().stream().filter(symbol -> symbol.canBe(referent)).forEach(symbol -> names.add(symbol.name()));
        if (place != Place.SETUP) {
            symbols.copies().keySet().stream()
                    .filter(thread -> !thread.equals(scope))
                    .forEach(thread -> symbols.in(thread).stream()
                            .filter(symbol -> symbol.canBe(referent))
                            .forEach(symbol ->
                                    names.add(Name.in(thread, 0, symbol.name()).toString())));
        }
        return names;
    }

    private static String kindsOf(Referent referent) {
        String kinds = String.join(" or ", referent.kinds());
        return (kinds.matches("([aeio]|mr).*") ? "an " : "a ") + kinds;
    }

    private static String listed(List<String> names) {
        return names.isEmpty() ? "." : ", such as '" + names.get(0) + "'.";
    }
}
