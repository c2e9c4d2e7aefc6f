package epsim.bench.internal.faults;

import static com.google.common.base.Preconditions.checkState;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.reflect.ClassPath;
import epsim.models.Provider;
import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** The class files of the libfabric and UCX models, and JVMs that run with changed copies of them. */
final class ModelClasses {
    private final Map<String, byte[]> classFiles = new TreeMap<>();
    private final List<Site> sites = new ArrayList<>();

    ModelClasses() throws IOException {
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
    List<Site> reachedIn(String provider, Path folder) throws IOException, InterruptedException {
        for (Map.Entry<String, byte[]> type : classFiles.entrySet()) {
            write(folder, type.getKey(), SiteVisitor.marked(type.getValue(), sites));
        }
        Process process = java(folder, ReachedSites.class.getName(), List.of(provider))
                .redirectError(Redirect.INHERIT)
                .start();
        String numbers = new String(process.getInputStream().readAllBytes(), UTF_8);
        checkState(process.waitFor() == 0, "the marked %s model did not run", provider);
        return numbers.lines()
                .map(number -> sites.get(Integer.parseInt(number)))
                .toList();
    }

    void plant(Site fault, Path folder) throws IOException {
        write(folder, fault.type(), SiteVisitor.planted(Objects.requireNonNull(classFiles.get(fault.type())), fault));
    }

    /** A JVM that works in the folder, and prefers the classes there to epsim's own. */
    static ProcessBuilder java(Path folder, String mainClass, List<String> arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--add-exports=java.base/jdk.internal.vm=ALL-UNNAMED",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                folder + File.pathSeparator + System.getProperty("java.class.path"),
                mainClass));
        command.addAll(arguments);
        return new ProcessBuilder(command).directory(folder.toFile());
    }

    private static void write(Path folder, String type, byte[] bytes) throws IOException {
        Path file = folder.resolve(type + ".class");
        Files.createDirectories(file.getParent());
        Files.write(file, bytes);
    }
}
