package epsim.explore.internal.target;

import epsim.models.Parameter;
import epsim.models.Provider;
import epsim.reports.internal.result.Departure;
import epsim.scenarios.internal.language.Origin;
import epsim.scenarios.internal.language.ScenarioException;
import epsim.scenarios.internal.language.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Holds settings against their real values. */
public final class Departures {
    private Departures() {}

    /** Those of a scenario that gives these settings. */
    static List<Departure> of(Provider provider, Map<String, String> given) {
        Map<String, String> values = Values.withDefaults(provider.settings(), given);
        List<Departure> departures = new ArrayList<>();
        for (Parameter setting : provider.settings()) {
            String value = values.get(setting.name());
            String real = provider.realSettings().get(setting.name());
            if (value != null && real != null && !meaning(setting, value).equals(meaning(setting, real))) {
                departures.add(new Departure(setting.name(), value, real));
            }
        }
        return departures;
    }

    /** Those of a hunt, whose applications draw every setting but the sizes. Flags and choices take each of their values. */
    public static List<Departure> ofHunt(Provider provider) {
        Map<String, String> drawn = provider.settings().stream()
                .filter(setting -> setting.type() instanceof Parameter.Count)
                .collect(Collectors.toMap(Parameter::name, setting -> "drawn for each application"));
        return of(provider, drawn);
    }

    /** {@code 8MiB} and {@code 8192KiB} mean the same. Words mean only themselves. */
    private static Object meaning(Parameter setting, String text) {
        try {
            return Values.parse(setting, text, problem -> Origin.GENERATED.error(text, problem));
        } catch (ScenarioException words) {
            return text;
        }
    }
}
