package epsim.models.internal.catalogue;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import epsim.formats.internal.text.Words;
import epsim.models.Build;
import java.util.EnumSet;
import java.util.Set;

/**
 * Ties a model's enum of fix switches to the catalogue: {@code OPE_ERROR_STATE} is the id {@code ope-error-state}. A
 * test holds every such enum against the catalogue, so that a misspelt name fails instead of staying off.
 */
public final class Switches<E extends Enum<E>> {
    private final Class<E> type;
    private final ImmutableMap<String, E> byId;

    public Switches(Class<E> type) {
        this.type = type;
        byId = Maps.uniqueIndex(EnumSet.allOf(type), Words::keyword);
    }

    /** The switches that are on in a build. */
    public Set<E> in(Build build) {
        Set<E> on = EnumSet.noneOf(type);
        for (String id : build.changes()) {
            E constant = byId.get(id);
            if (constant != null) {
                on.add(constant);
            }
        }
        return on;
    }

    public Set<String> ids() {
        return byId.keySet();
    }
}
