package epsim.scenarios.internal.language.read;

import epsim.models.Provider;
import epsim.models.internal.catalogue.Providers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The README and the pages under docs/. */
final class Manual {
    static final Providers PROVIDERS = Providers.load();
    static final Path ROOT = Files.isDirectory(Path.of("docs")) ? Path.of(".") : Path.of("..");

    private static final Pattern YAML = Pattern.compile("^```ya?ml\\R(.*?)^```", Pattern.DOTALL | Pattern.MULTILINE);
    private static final Pattern PROVIDER = Pattern.compile("^provider: *([\\w-]+)", Pattern.MULTILINE);

    private Manual() {}

    /** The text of each scenario for a bundled provider, by its page and its place on that page. */
    static Map<String, String> scenarios() throws IOException {
        List<String> bundled = PROVIDERS.all().stream().map(Provider::name).toList();
        Map<String, String> scenarios = new TreeMap<>();
        try (Stream<Path> docs = Files.walk(ROOT.resolve("docs"))) {
            Stream<Path> pages = Stream.concat(Stream.of(ROOT.resolve("README.md")), docs);
            for (Path page : pages.filter(path -> path.toString().endsWith(".md") && Files.exists(path))
                    .toList()) {
                Matcher block = YAML.matcher(Files.readString(page));
                for (int number = 1; block.find(); number++) {
                    Matcher provider = PROVIDER.matcher(block.group(1));
                    if (provider.find() && bundled.contains(provider.group(1))) {
                        scenarios.put(page + ", YAML block " + number, block.group(1));
                    }
                }
            }
        }
        return scenarios;
    }
}
