package epsim.upstream.internal.export;

import epsim.explore.internal.target.ScenarioTarget;
import epsim.models.Arguments;
import epsim.models.internal.libfabric.shm.ShmProvider;
import epsim.scenarios.internal.interpreter.actions.ParsedArguments;
import epsim.scenarios.internal.language.Keys;
import epsim.scenarios.internal.language.Scenario;
import epsim.scenarios.internal.language.Steps;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;

/** The shm provider, between processes of this host. */
final class SharedMemory implements Network {
    static final String PROVIDER = "shm";

    /** The provider's own {@code SMR_BUF_BATCH_MAX}, which no variable changes, and {@code SMR_INJECT_SIZE}. */
    private static final long REAL_BATCH = 64;

    private static final long INJECT_SIZE = 4096;

    private static final String SETTINGS = """

        struct shm_settings {
        \tbool disable_cma;
        \tconst char *queue_size;
        \tsize_t early_min_free;
        };
        """;

    private final Scenario scenario;
    private final Arguments settings;

    SharedMemory(ScenarioTarget target) {
        scenario = target.resolved();
        settings = new ParsedArguments(target.provider().settings(), scenario.settings(), scenario.origin());
    }

    @Override
    public String provider() {
        return PROVIDER;
    }

    @Override
    public List<String> fields() {
        String own = String.format(
                Locale.ROOT,
                ".shm = &(const struct shm_settings){.disable_cma = %b, .queue_size = \"%d\", .early_min_free = %d},",
                settings.flag(ShmProvider.DISABLE_CMA),
                settings.number(ShmProvider.QUEUE_SIZE),
                settings.flag(ShmProvider.EARLY_MIN_FREE) ? ShmProvider.MIN_FREE : 0);
        if (!scalesSizes()) {
            return List.of(own);
        }
        String sizes = Steps.of(scenario).stream()
                .flatMap(step -> step.find(Keys.SIZE).stream())
                .filter(size -> size > INJECT_SIZE)
                .distinct()
                .sorted()
                .map(size -> "{" + CText.size(size) + ", " + CText.size(size * REAL_BATCH / batch()) + "}, ")
                .collect(Collectors.joining());
        return List.of(
                own,
                "/* Each long size of the scenario, and the size that takes as many batches of segments. */",
                ".sizes = (const struct scaled_size[]){" + sizes + "{0}},");
    }

    private long batch() {
        return settings.number(ShmProvider.SAR_BATCH);
    }

    private boolean scalesSizes() {
        return settings.flag(ShmProvider.DISABLE_CMA) && batch() != REAL_BATCH;
    }

    @Override
    public Optional<String> injector(String fault) {
        return Optional.empty();
    }

    @Override
    public List<String> limits() {
        return scalesSizes()
                ? List.of("The library moves " + REAL_BATCH + " segments at a time and the model " + batch()
                        + ", so sizes over 4 KiB are larger in that ratio.")
                : List.of();
    }

    @Override
    public List<String> buildCommands() {
        return List.of("cc -g -pthread reproducer.c -lfabric -o reproducer");
    }

    @Override
    public String traffic() {
        return "All traffic stays in shared memory, and the files in /dev/shm are removed after each round.";
    }

    @Override
    public String declarations() {
        return CSources.steps() + SETTINGS;
    }

    @Override
    public String runtime() {
        return CSources.runtime("shm.c");
    }

    @Override
    public String steering() {
        return CSources.steering("held_peers.c", "wire_shm.c");
    }
}
