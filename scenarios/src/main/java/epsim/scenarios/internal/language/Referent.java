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

    static Referent every(String... kinds) {
        return new Referent(List.of(kinds), true, false);
    }
}
