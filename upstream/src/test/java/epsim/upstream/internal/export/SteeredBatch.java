package epsim.upstream.internal.export;

import static java.util.Objects.requireNonNull;

import epsim.explore.internal.target.ScenarioTarget;
import epsim.upstream.internal.plan.Plan;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A {@link Batch} under the scheduler of {@code confirm}, which stops it at the first use of freed memory. */
record SteeredBatch(Path program) {
    /** The scheduler's {@code main} plays {@code scenario}. */
    private static final String CHOICE = """
            static struct scenario scenario;

            __attribute__((constructor)) static void choose_application(void)
            {
                scenario = *all[atoi(getenv("APPLICATION"))];
            }
            """;

    private static final String SECONDS = "60";

    static SteeredBatch compile(List<ScenarioTarget> applications, Installation library, Path folder)
            throws IOException, InterruptedException {
        String source = Batch.source(applications)
                + CHOICE
                + Network.of(applications.get(0)).steering();
        return new SteeredBatch(library.compile(source, folder));
    }

    /** What the application prints, with the last line of a round that is not steered if it passes. */
    String play(int index, Plan plan) throws IOException, InterruptedException {
        Path folder = requireNonNull(program.getParent());
        Path file = Files.writeString(folder.resolve("plan.txt"), plan.text());
        Installation.Ran ran = Installation.run(
                List.of(program.toString(), file.toString(), SECONDS, "1", "fenced"),
                folder,
                Map.of("APPLICATION", Integer.toString(index)));
        return ran.output() + (ran.status() == 0 ? "round 1: passed\n" : "");
    }
}
