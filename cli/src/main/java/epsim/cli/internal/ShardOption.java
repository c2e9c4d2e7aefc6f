package epsim.cli.internal;

import epsim.explore.internal.shards.ShardChoice;
import epsim.reports.internal.result.Search;
import java.util.Optional;
import picocli.CommandLine.Option;

/** Which part of the seeds this process runs. */
final class ShardOption {
    @Option(
            names = "--shard",
            paramLabel = "I/N",
            description = "Runs one of N parts of the seeds; auto asks Open MPI, Slurm or Kubernetes which.")
    private Optional<String> choice = Optional.empty();

    Optional<Search.Shard> shard(Host host) {
        return choice.map(text -> ShardChoice.parse(text, host.environment()));
    }
}
