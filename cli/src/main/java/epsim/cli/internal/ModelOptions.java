package epsim.cli.internal;

import com.google.common.base.Splitter;
import epsim.explore.internal.saved.Archive;
import epsim.formats.internal.files.BadInputException;
import epsim.models.internal.catalogue.Providers;
import java.io.File;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where providers come from. */
final class ModelOptions {
    @Option(
            names = "--model-path",
            paramLabel = "PATH",
            description = "A jar or a folder of classes with providers of your own. May be repeated.")
    private List<String> paths = new ArrayList<>();

    private @Nullable Providers providers;

    Providers providers() {
        if (providers == null) {
            URL[] urls = paths.stream()
                    .flatMap(Splitter.on(File.pathSeparator).omitEmptyStrings()::splitToStream)
                    .map(ModelOptions::url)
                    .toArray(URL[]::new);
            try {
                providers = Providers.load(new URLClassLoader(urls, ModelOptions.class.getClassLoader()));
            } catch (LinkageError e) {
                throw new BadInputException(
                        "a provider on --model-path cannot be loaded: " + e
                                + ". Build it for this epsim and this JDK, and put its libraries on the path too.",
                        e);
            }
        }
        return providers;
    }

    /** An archive whose replay commands carry the model path. With no folder it saves nothing. */
    Archive archive(Host host, Optional<Path> folder) {
        return new Archive(
                folder,
                host.launcher(),
                paths.stream().flatMap(path -> Stream.of("--model-path", path)).toList());
    }

    private static URL url(String path) {
        File file = new File(path);
        if (!file.exists()) {
            throw new BadInputException("--model-path " + path + ": there is no such file or folder.");
        }
        try {
            return file.toURI().toURL();
        } catch (MalformedURLException e) {
            throw new IllegalStateException(e);
        }
    }
}
