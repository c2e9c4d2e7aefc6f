package epsim.explore.internal.shards;

import epsim.explore.internal.known.Tolerance;
import epsim.explore.internal.sweep.Budget;
import epsim.explore.internal.sweep.SweepCounts;
import epsim.explore.internal.sweep.TallyJson;
import epsim.formats.internal.files.BadInputException;
import epsim.formats.internal.json.Checksum;
import epsim.formats.internal.json.JsonObject;
import epsim.formats.internal.json.JsonValue;
import epsim.formats.internal.text.Words;
import epsim.models.internal.catalogue.Providers;
import epsim.reports.internal.result.Search;
import epsim.scenarios.internal.recipe.Recipe;
import epsim.scenarios.internal.recipe.StepLines;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;

/**
 * What one shard swept, as the field {@code shard} of its JSON report holds it.
 *
 * @param epsimVersion a seed means the same only within one version
 */
public record ShardFile(String epsimVersion, Search.Shard shard, List<Part> parts) {
    public static final int MOST_SHARDS = 1_000_000;

    private static final String FIELD = "shard";

    public ShardFile {
        parts = List.copyOf(parts);
    }

    /** The sweep of one scenario, or a hunt, whose recipe has no steps. */
    public record Part(Recipe recipe, SweepCounts sweep, Tolerance tolerance, boolean isHunt) {
        /** What all shards must agree on. Where the file lay on each machine does not matter. */
        JsonObject plan() {
            Budget budget = sweep.budget();
            return new Recipe(recipe.name(), "", recipe.scenario(), recipe.overrides())
                    .writeTo(new JsonObject())
                    .put("firstSeed", Long.toString(budget.firstSeed()))
                    .put("seeds", Long.toString(budget.seeds()))
                    .put("hunt", isHunt)
                    .put("tolerated", tolerance.toJson(recipe.name()));
        }

        private JsonObject toJson() {
            return StepLines.addTo(plan(), recipe.scenario())
                    .put("source", recipe.argument())
                    .put("nextSeed", Long.toString(sweep.nextSeed()))
                    .put("ending", Words.keyword(sweep.ending()))
                    .put("milliseconds", sweep.elapsed().toMillis())
                    .put("tally", TallyJson.write(sweep.tally()));
        }
    }

    public JsonObject addTo(JsonObject report) {
        return Checksum.seal(report.put(
                FIELD,
                new JsonObject()
                        .put("index", shard.index())
                        .put("count", shard.count())
                        .put("epsim", epsimVersion)
                        .put("sweeps", parts, Part::toJson)));
    }

    /** Throws {@link BadInputException} if {@code report}, which is in {@code file}, is damaged or no shard's. */
    static ShardFile read(JsonValue report, Path file, Providers providers) {
        JsonValue json = report.find(FIELD).orElseThrow(() -> notAShard(file));
        int count = (int) json.get("count").number(1, MOST_SHARDS);
        Search.Shard shard = new Search.Shard((int) json.get("index").number(1, count), count);
        Checksum.verify(report, "Run shard " + shard + " again");
        return new ShardFile(
                json.get("epsim").text(),
                shard,
                json.get("sweeps")
                        .items(part -> new Part(
                                Recipe.read(part, file, providers),
                                sweep(part, shard),
                                part.find("tolerated").map(Tolerance::read).orElse(Tolerance.NONE),
                                part.find("hunt").map(JsonValue::flag).orElse(false))));
    }

    private static BadInputException notAShard(Path file) {
        return new BadInputException(file + " is not the result of a shard that ran to its end."
                + " Give merge the files that 'run --shard' or 'hunt --shard' wrote.");
    }

    private static SweepCounts sweep(JsonValue json, Search.Shard shard) {
        return new SweepCounts(
                new Budget(
                        json.get("firstSeed").number(0, Budget.LIMIT),
                        json.get("seeds").number(1, Budget.LIMIT),
                        Optional.empty(),
                        Optional.of(shard)),
                TallyJson.read(json.get("tally")),
                json.get("nextSeed").number(0, 2 * Budget.LIMIT + MOST_SHARDS),
                json.get("ending").keyword(EnumSet.allOf(Search.Ending.class)),
                Duration.ofMillis(json.get("milliseconds").number(0, Budget.LIMIT)));
    }
}
