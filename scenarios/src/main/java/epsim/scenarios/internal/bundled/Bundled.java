package epsim.scenarios.internal.bundled;

import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;

/** The scenarios that come with epsim: every file in one folder of the class path, so there is no index to keep. */
public final class Bundled {
    private static final String FOLDER = "epsim/scenarios/";
    private static final String EXTENSION = ".yaml";

    private Bundled() {}

    /** In alphabetical order. */
    public static List<String> names() {
        try {
            List<String> files = new ArrayList<>();
            for (URL folder : Collections.list(Bundled.class.getClassLoader().getResources(FOLDER))) {
                files.addAll(filesIn(folder));
            }
            return files.stream()
                    .filter(file -> file.endsWith(EXTENSION) && !file.contains("/"))
                    .map(file -> file.substring(0, file.length() - EXTENSION.length()))
                    .distinct()
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    /** The file of this name, with its comments, if there is one. */
    public static Optional<byte[]> bytes(String name) {
        URL file =
                name.matches("[\\w.-]+") ? Bundled.class.getClassLoader().getResource(FOLDER + name + EXTENSION) : null;
        try {
            return file == null ? Optional.empty() : Optional.of(Resources.toByteArray(file));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<String> filesIn(URL folder) throws IOException, URISyntaxException {
        if (folder.openConnection() instanceof JarURLConnection connection) {
            // Without this the jar would be the class loader's own, and must not be closed.
            connection.setUseCaches(false);
            try (JarFile jar = connection.getJarFile()) {
                return jar.stream()
                        .map(JarEntry::getName)
                        .filter(entry -> entry.startsWith(FOLDER))
                        .map(entry -> entry.substring(FOLDER.length()))
                        .toList();
            }
        }
        try (Stream<Path> files = Files.list(Path.of(folder.toURI()))) {
            return files.map(file -> file.getFileName().toString()).toList();
        }
    }
}
