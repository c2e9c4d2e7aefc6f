package epsim.core;

import java.util.List;

/**
 * Damage that did not end the run, such as unlinking a node that is not linked. It is usually long before the crash.
 *
 * @param key the rule and the kind of object, the same in every run that breaks it in this way
 * @param message what happened; only a traced run names the objects and fills {@code stack}
 */
public record BrokenInvariant(String key, String message, String thread, List<Frame> stack) {
    /** How the key begins if the run only touched a free slot of a live pool, which is often harmless. */
    public static final String FREE_SLOT_TOUCHED = "free pool slot touched";

    public BrokenInvariant {
        stack = List.copyOf(stack);
    }
}
