package epsim.scenarios.internal.starter;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import epsim.models.Build;
import epsim.models.OwnStep;
import epsim.models.Parameter;
import epsim.models.Provider;
import epsim.models.internal.catalogue.Catalogue;
import epsim.scenarios.internal.interpreter.Interpreter;
import epsim.scenarios.internal.language.Scenario;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.util.List;

/** The commented file that {@code epsim new} writes. It runs as it is, and expects no finding. */
public final class Starter {
    private static final int WIDTH = 110;

    private Starter() {}

    public static String text(Provider provider) {
        return """
                # Your application in miniature. Change it until it opens, polls and closes as yours does, and run it with
                # 'epsim run'. docs/scenarios.md explains every key.
                format: %d
                title: My application
                provider: %s
                version: latest               # or the release that you ship; 'epsim versions' tries each
                """.formatted(Scenario.FORMAT, provider.name())
                + settings(provider)
                + application(provider)
                + ownSteps(provider);
    }

    private static String settings(Provider provider) {
        if (provider.settings().isEmpty()) {
            return "";
        }
        StringBuilder text =
                new StringBuilder("\nsettings:                     # the defaults; remove a '#' to change one\n");
        for (Parameter setting : provider.settings()) {
            text.append(comment("  # ", setting.description()))
                    .append(setting.required() ? "  " : "  # ")
                    .append(setting.name())
                    .append(": ")
                    .append(setting.defaultValue().orElse("..."))
                    .append('\n');
        }
        return text.toString();
    }

    private static String application(Provider provider) {
        URL own = Starter.class.getResource(provider.name() + ".yaml");
        if (own != null) {
            return "\n" + read(own);
        }
        Build latest = Catalogue.of(provider).revision(Catalogue.LATEST).build();
        return Interpreter.features(provider, latest).isEmpty()
                ? "\nsetup:                        # list the main thread's steps here\n"
                : "\n" + read(Resources.getResource(Starter.class, "libfabric.yaml"));
    }

    private static String ownSteps(Provider provider) {
        StringBuilder text = new StringBuilder();
        if (!provider.steps().isEmpty()) {
            text.append("\n# The provider's own steps and their keys:\n");
        }
        for (OwnStep step : provider.steps()) {
            List<String> keys = step.parameters().stream().map(Parameter::name).toList();
            text.append("#   ")
                    .append(step.name())
                    .append(keys.isEmpty() ? "" : ": {" + String.join(", ", keys) + "}")
                    .append('\n')
                    .append(comment("#       ", step.description()));
        }
        if (!provider.faultPoints().isEmpty()) {
            text.append('\n')
                    .append(comment("# ", "The provider's own faults: " + String.join(", ", provider.faultPoints())));
        }
        return text.toString();
    }

    private static String comment(String prefix, String sentence) {
        StringBuilder lines = new StringBuilder();
        StringBuilder line = new StringBuilder();
        for (String word : Splitter.onPattern("\\s+").split(sentence)) {
            if (line.length() + word.length() > WIDTH - prefix.length()) {
                lines.append(prefix).append(line.toString().strip()).append('\n');
                line.setLength(0);
            }
            line.append(word).append(' ');
        }
        return lines + prefix + line.toString().strip() + "\n";
    }

    private static String read(URL resource) {
        try {
            return Resources.toString(resource, UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
