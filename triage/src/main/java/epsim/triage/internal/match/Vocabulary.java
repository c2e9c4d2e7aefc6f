package epsim.triage.internal.match;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import epsim.models.internal.catalogue.UpstreamFix;
import epsim.models.internal.catalogue.UpstreamFixes;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Tells the libraries' functions from other words, by the functions that their fixes changed. */
final class Vocabulary {
    /** A first word that this many functions have, such as {@code rxm}, marks the library's own. */
    private static final int FUNCTIONS_PER_PREFIX = 8;

    private final Set<String> keys = new HashSet<>();
    private final Multiset<String> prefixes = HashMultiset.create();

    Vocabulary(List<UpstreamFixes> libraries) {
        for (UpstreamFixes library : libraries) {
            for (UpstreamFix fix : library.fixes()) {
                fix.functions().forEach(this::add);
                fix.named().forEach(this::add);
            }
        }
    }

    boolean isListed(ClassifiedFrame frame) {
        return keys.contains(frame.key());
    }

    boolean isOfALibrary(ClassifiedFrame frame) {
        return isListed(frame) || prefixes.count(prefixOf(frame.key())) >= FUNCTIONS_PER_PREFIX;
    }

    private void add(String function) {
        String key = ClassifiedFrame.keyOf(function);
        if (keys.add(key)) {
            prefixes.add(prefixOf(key));
        }
    }

    private static String prefixOf(String key) {
        return key.substring(0, Math.max(0, key.indexOf('_'))) + (key.contains("_") ? "" : key);
    }
}
