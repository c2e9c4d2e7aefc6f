package epsim.bench.internal.faults;

import static java.util.Objects.requireNonNull;

import com.google.common.reflect.ClassPath;
import epsim.models.Provider;
import java.io.IOException;
import java.lang.instrument.ClassDefinition;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Changes the classes of the libfabric and UCX models in this JVM for a while. A new JVM for each fault would be cold. */
final class ModelClasses {
    private final Instrumentation instrumentation;
    private final Map<String, byte[]> classFiles = new TreeMap<>();
    private final List<Site> sites = new ArrayList<>();

    ModelClasses(Instrumentation instrumentation) throws IOException {
        this.instrumentation = instrumentation;
        for (ClassPath.ClassInfo info :
                ClassPath.from(Provider.class.getClassLoader()).getAllClasses()) {
            // The ofi package has the lists, locks and pools themselves: a fault there would be one in every caller.
            if (info.getPackageName().matches("epsim\\.models\\.internal\\.(libfabric|ucx)\\.(?!ofi).*")) {
                classFiles.put(
                        info.getName().replace('.', '/'), info.asByteSource().read());
            }
        }
        classFiles.values().forEach(bytes -> sites.addAll(SiteVisitor.sitesOf(bytes)));
    }

    /** The sites that applications reach on a provider's latest release. */
    List<Site> reachedIn(String provider) {
        return whileChanged(
                sites.stream().map(Site::type).distinct().toList(),
                bytes -> SiteVisitor.marked(bytes, sites),
                () -> ReachedSites.in(provider).mapToObj(sites::get).toList());
    }

    <T> T withFault(Site fault, Supplier<T> work) {
        return whileChanged(List.of(fault.type()), bytes -> SiteVisitor.planted(bytes, fault), work);
    }

    private <T> T whileChanged(Collection<String> types, UnaryOperator<byte[]> change, Supplier<T> work) {
        redefine(types, change);
        try {
            return work.get();
        } finally {
            redefine(types, UnaryOperator.identity());
        }
    }

    private void redefine(Collection<String> types, UnaryOperator<byte[]> change) {
        try {
            List<ClassDefinition> definitions = new ArrayList<>();
            for (String type : types) {
                definitions.add(new ClassDefinition(
                        Class.forName(type.replace('/', '.')), change.apply(requireNonNull(classFiles.get(type)))));
            }
            instrumentation.redefineClasses(definitions.toArray(ClassDefinition[]::new));
        } catch (ClassNotFoundException | UnmodifiableClassException e) {
            throw new IllegalStateException(e);
        }
    }
}
