package epsim.explore.internal.shards;

import epsim.formats.internal.files.BadInputException;
import epsim.formats.internal.text.Words;
import epsim.reports.internal.result.Search;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads {@code --shard}: {@code I/N}, or {@code auto} for what a job scheduler put into the environment. */
public final class ShardChoice {
    private static final Pattern FORM = Pattern.compile("(?i)(auto|\\d{1,7})(?:/(\\d{1,7}))?");
    private static final String ARRAY_TASK = "SLURM_ARRAY_TASK_ID";

    /** The variables that give a process its rank, from 0, and the number of ranks. The innermost launcher is first. */
    private record Launcher(String rank, String size) {}

    private static final List<Launcher> LAUNCHERS = List.of(
            new Launcher("OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"),
            new Launcher(ARRAY_TASK, "SLURM_ARRAY_TASK_COUNT"),
            new Launcher("SLURM_PROCID", "SLURM_NTASKS"),
            new Launcher("JOB_COMPLETION_INDEX", "JOB_COMPLETIONS"));

    private ShardChoice() {}

    /** Throws {@link BadInputException} if the text or the environment gives no shard. */
    public static Search.Shard parse(String text, Map<String, String> environment) {
        Matcher form = FORM.matcher(text.strip());
        boolean auto = form.matches() && form.group(1).equalsIgnoreCase("auto");
        if (!form.matches() || (!auto && form.group(2) == null)) {
            throw new BadInputException("--shard takes I/N, such as 2/8, or auto, or auto/N; not '" + text + "'.");
        }
        Optional<Integer> count = Optional.ofNullable(form.group(2)).map(Integer::parseInt);
        if (auto) {
            return fromEnvironment(environment, count);
        }
        // Shard 0 is shard N, so that counting from 0 covers the seeds as well as counting from 1.
        int index = Integer.parseInt(form.group(1));
        return checked(index == 0 ? count.orElseThrow() : index, count.orElseThrow(), "--shard " + text);
    }

    private static Search.Shard fromEnvironment(Map<String, String> environment, Optional<Integer> given) {
        Launcher launcher = LAUNCHERS.stream()
                .filter(each -> environment.containsKey(each.rank()))
                .findFirst()
                .orElseThrow(() -> new BadInputException("--shard auto found none of "
                        + LAUNCHERS.stream().map(Launcher::rank).collect(Collectors.joining(", "))
                        + ". Start epsim under mpirun, Slurm or an indexed job, or write --shard I/N."));
        int rank = number(environment, launcher.rank()).orElseThrow();
        if (launcher.rank().equals(ARRAY_TASK)) {
            rank = (rank - number(environment, "SLURM_ARRAY_TASK_MIN").orElse(0))
                    / Math.max(1, number(environment, "SLURM_ARRAY_TASK_STEP").orElse(1));
        }
        int count = given.or(() -> number(environment, launcher.size()))
                .orElseThrow(() -> new BadInputException("--shard auto found " + launcher.rank() + " but not "
                        + launcher.size() + ". Give the number of shards as --shard auto/N."));
        return checked(rank + 1, count, launcher.rank() + "=" + environment.get(launcher.rank()));
    }

    private static Optional<Integer> number(Map<String, String> environment, String variable) {
        return Optional.ofNullable(environment.get(variable)).map(value -> {
            if (!value.strip().matches("\\d{1,7}")) {
                throw new BadInputException("--shard auto needs a number in " + variable + ", not '" + value + "'.");
            }
            return Integer.parseInt(value.strip());
        });
    }

    private static Search.Shard checked(int index, int count, String source) {
        if (index < 1 || index > count || count > ShardFile.MOST_SHARDS) {
            throw new BadInputException(source + " gives shard " + index + " of " + count
                    + ". The shard must be from 1 to N, and N at most " + Words.number(ShardFile.MOST_SHARDS) + ".");
        }
        return new Search.Shard(index, count);
    }
}
