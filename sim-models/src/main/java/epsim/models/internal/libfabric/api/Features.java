package epsim.models.internal.libfabric.api;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import epsim.models.fabric.Fabric;
import epsim.models.fabric.Fabric.Feature;
import java.util.EnumSet;
import java.util.Set;

/** What a model means by its {@link Fabric#features}. */
public final class Features {
    private Features() {}

    public static ImmutableSet<Feature> of(Fabric fabric) {
        Set<Feature> stated = fabric.features();
        return Sets.immutableEnumSet(
                stated.contains(Feature.UNKNOWN)
                        ? Sets.intersection(stated, EnumSet.range(Feature.RDM_ENDPOINTS, Feature.BLOCKING_READ))
                        : stated);
    }
}
