package epsim.upstream.internal.record.script;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import epsim.models.Provider;
import epsim.models.internal.catalogue.Catalogue;
import epsim.models.internal.catalogue.CatalogueException;
import epsim.models.internal.catalogue.Providers;
import epsim.upstream.internal.record.history.History;
import java.util.ArrayList;
import java.util.List;

/**
 * The model that stands for the library that was recorded.
 *
 * @param notes where it is another provider or version, a sentence each
 */
record Target(String provider, String version, List<String> notes) {
    /** By the names that libfabric gives. */
    private static final ImmutableMap<String, String> MODELS =
            ImmutableMap.of("tcp", "tcp", "tcp;ofi_rxm", "rxm", "efa", "efa", "efa-direct", "efa-direct", "shm", "shm");

    static Target of(History history, boolean connects, Providers providers) {
        List<String> notes = new ArrayList<>();
        List<String> real = history.providers();
        String model = real.isEmpty() ? "tcp" : MODELS.get(real.get(0));
        if (model == null || !Lists.transform(providers.all(), Provider::name).contains(model)) {
            model = connects ? "tcp" : "rxm";
            notes.add("The provider " + real.get(0) + " has no model, so this file names " + model + ".");
        }
        if (real.size() > 1) {
            notes.add("The program uses " + String.join(" and ", real) + ". Here every domain is " + model + "'s.");
        }
        String version = history.log.version().replaceFirst("^(\\d+\\.\\d+\\.\\d+).*", "$1");
        try {
            providers.catalogue(providers.named(model)).revision(version);
        } catch (CatalogueException e) {
            notes.add((version.isEmpty()
                            ? "The library does not say its version"
                            : "The " + model + " model has no version " + version)
                    + ", so this file is for the latest.");
            version = Catalogue.LATEST;
        }
        return new Target(model, version, notes);
    }
}
