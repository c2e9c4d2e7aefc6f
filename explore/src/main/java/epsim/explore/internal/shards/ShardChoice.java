package epsim.explore.internal.shards;

import com.google.common.primitives.Ints;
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

    /** The variables that give a process its rank, from 0, and the number of ranks. The first that is set counts. */
    private record Launcher(String rank, String size) {}

    private static final Launcher SRUN = new Launcher("SLURM_PROCID", "SLURM_NTASKS");
    private static final List<Launcher> LAUNCHERS = List.of(
            new Launcher("OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"),
            new Launcher(ARRAY_TASK, "SLURM_ARRAY_TASK_COUNT"),
            SRUN,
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
            return inArray(environment, rank, given);
        }
        int count = given.or(() -> number(environment, launcher.size()))
                .orElseThrow(() -> new BadInputException("--shard auto found " + launcher.rank() + " but not "
                        + launcher.size() + ". Give the number of shards as --shard auto/N."));
        return checked(rank + 1, count, launcher.rank() + "=" + environment.get(launcher.rank()));
    }

    /** Each task of the array has as many consecutive shards as it has processes. */
    private static Search.Shard inArray(Map<String, String> environment, int task, Optional<Integer> given) {
        // A job's script has the variables of rank 0 too, although srun has not started it and no other rank runs.
        boolean isScript = environment.containsKey("SLURM_JOB_ID") && !environment.containsKey("SLURM_STEP_ID");
        int rank = number(environment, SRUN.rank()).orElse(0);
        int ranks = (isScript && rank == 0) || !environment.containsKey(SRUN.rank())
                ? 1
                : Math.max(1, number(environment, SRUN.size()).orElse(1));
        if (given.isPresent() && given.get() % ranks != 0) {
            throw new BadInputException("--shard auto/" + given.get() + " cannot be shared among array tasks of "
                    + ranks + " processes each. N is the number of tasks times " + ranks + ".");
        }
        int first = number(environment, "SLURM_ARRAY_TASK_MIN").orElse(0);
        int step = Math.max(1, number(environment, "SLURM_ARRAY_TASK_STEP").orElse(1));
        Optional<Integer> submitted = number(environment, "SLURM_ARRAY_TASK_COUNT");
        Optional<Integer> last = number(environment, "SLURM_ARRAY_TASK_MAX");
        Optional<Integer> whole = submitted
                .filter(count -> count > 1 || task <= 1)
                .filter(count ->
                        last.map(max -> max == first + (count - 1L) * step).orElse(true));
        int tasks = given.map(count -> count / ranks)
                .or(() -> whole)
                .orElseThrow(() -> new BadInputException(
                        "--shard auto cannot tell how many shards there are, since array task " + task
                                + " seems to run without the rest of its array. Give their number as --shard auto/N."));
        // The task's number alone picks its shards wherever it can, since nothing else is the same when it is run
        // again.
        boolean byPlace = whole.equals(Optional.of(tasks)) && (first > 1 || step > 1);
        int place = byPlace ? (task - first) / step + 1 : task == 0 ? tasks : task;
        return checked(
                Ints.saturatedCast((place - 1L) * ranks + rank + 1),
                Ints.saturatedCast((long) tasks * ranks),
                ARRAY_TASK + "=" + task);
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
