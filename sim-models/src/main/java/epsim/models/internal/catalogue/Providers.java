package epsim.models.internal.catalogue;

import epsim.formats.internal.text.Spelling;
import epsim.models.Provider;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/** The providers that scenarios can name: the bundled ones and those in a user's jars. Safe to share. */
public final class Providers {
    private final SortedMap<String, Provider> byName = new TreeMap<>();
    private final Map<String, Catalogue> catalogues = new ConcurrentHashMap<>();

    private Providers(Iterable<? extends Provider> providers) {
        for (Provider provider : providers) {
            Provider twin = byName.put(provider.name().toLowerCase(Locale.ROOT), provider);
            if (twin != null) {
                throw new CatalogueException("two providers are named " + provider.name() + ": "
                        + twin.getClass().getName() + " and "
                        + provider.getClass().getName() + ". Rename one.");
            }
        }
    }

    /** Those on epsim's own class path. */
    public static Providers load() {
        return load(Providers.class.getClassLoader());
    }

    public static Providers load(ClassLoader loader) {
        try {
            return new Providers(ServiceLoader.load(Provider.class, loader));
        } catch (ServiceConfigurationError e) {
            throw new CatalogueException("a provider cannot be loaded: " + e.getMessage()
                    + ". Check META-INF/services/epsim.models.Provider in its jar.");
        }
    }

    public static Providers of(Provider... providers) {
        return new Providers(List.of(providers));
    }

    /** In order of name. */
    public List<Provider> all() {
        return List.copyOf(byName.values());
    }

    /** Throws {@link CatalogueException} if there is none. */
    public Provider named(String name) {
        Provider provider = byName.get(name.strip().toLowerCase(Locale.ROOT));
        if (provider == null) {
            throw new CatalogueException(
                    "there is no provider '" + name + "'. " + Spelling.hint(name, byName.keySet()));
        }
        return provider;
    }

    public Catalogue catalogue(Provider provider) {
        return catalogues.computeIfAbsent(provider.name(), name -> Catalogue.of(provider));
    }
}
