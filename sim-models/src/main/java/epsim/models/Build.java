package epsim.models;

import com.google.common.collect.ImmutableSet;
import java.util.Set;

/**
 * The upstream code that a run follows.
 *
 * @param generation which rewrite of the component; empty if it has only one
 * @param changes the ids of the catalogued fixes, and of the other commits that matter, that are in it
 */
public record Build(String generation, Set<String> changes) {
    public Build {
        changes = ImmutableSet.copyOf(changes);
    }

    public boolean has(String change) {
        return changes.contains(change);
    }
}
