package epsim.models.internal.catalogue;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import epsim.formats.internal.text.Words;
import epsim.models.Build;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Ties a model's enum of fix switches to the catalogue: {@code OPE_ERROR_STATE} is the id {@code ope-error-state}. A
 * test holds every such enum against the catalogue, so that a misspelt name fails instead of staying off.
 */
public final class Switches<E extends Enum<E>> {
    private final Class<E> type;
    private final ImmutableMap<String, E> byId;

    /** Every run asks, and nearly always about the same build as the run before. */
    private volatile @Nullable Resolved<E> latest;

    private record Resolved<E extends Enum<E>>(Set<String> changes, EnumSet<E> on) {}

    public Switches(Class<E> type) {
        this.type = type;
        byId = Maps.uniqueIndex(EnumSet.allOf(type), Words::keyword);
    }

    /** The switches that are on in a build. */
    public Set<E> in(Build build) {
        Resolved<E> resolved = latest;
        if (resolved == null || !resolved.changes().equals(build.changes())) {
            resolved = new Resolved<>(build.changes(), named(build.changes()));
            latest = resolved;
        }
        return resolved.on().clone();
    }

    private EnumSet<E> named(Set<String> changes) {
        EnumSet<E> on = EnumSet.noneOf(type);
        for (String id : changes) {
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
