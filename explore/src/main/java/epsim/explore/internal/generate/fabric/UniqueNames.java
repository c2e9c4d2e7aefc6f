package epsim.explore.internal.generate.fabric;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;

/** Hands out names that no other object of the application has: ep1, ep2. */
final class UniqueNames {
    private final Multiset<String> used = HashMultiset.create();

    String next(String stem) {
        return stem + (used.add(stem, 1) + 1);
    }

    /** A tag that no other message has. Ordinary traffic uses those below ten. */
    long nextTag() {
        return 10L + used.add("tag", 1);
    }
}
