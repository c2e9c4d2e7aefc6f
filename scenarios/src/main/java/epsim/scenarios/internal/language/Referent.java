package epsim.scenarios.internal.language;

import java.util.List;

/**
 * What a name in a step may stand for.
 *
 * @param everyCopy whether {@code sender[*].ep} is allowed
 * @param providers whether it may be a thing that a provider's own step makes
 */
public record Referent(List<String> kinds, boolean everyCopy, boolean providers) {
    public static Referent one(String... kinds) {
        return new Referent(List.of(kinds), false, false);
    }

    /** The same, or a thing of those kinds that a provider's own step makes. */
    public Referent orProviders() {
        return new Referent(kinds, everyCopy, true);
    }

    static Referent every(String... kinds) {
        return new Referent(List.of(kinds), true, false);
    }
}
