package epsim.cli;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.collect.Lists;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;

/** A Slurm cluster of one node on loopback, with its own key, ports and files. It uses nothing of the system's. */
final class SlurmCluster {
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private final Path folder;
    private final List<Process> daemons = new ArrayList<>();

    SlurmCluster(Path folder) {
        this.folder = folder;
    }

    /** Skips the test if Slurm is not installed or does not start here. */
    void start() throws Exception {
        for (String daemon : List.of("munged", "slurmctld", "slurmd")) {
            assumeTrue(Files.isExecutable(Path.of("/usr/sbin", daemon)), daemon + " is not installed");
        }
        Programs.require("sbatch");
        configure();
        // Without --force, munged refuses a socket in a folder that only its owner can enter.
        daemon(
                "munged",
                "--foreground",
                "--force",
                "--key-file=" + folder.resolve("munge.key"),
                "--socket=" + folder.resolve("munge"),
                "--pid-file=" + folder.resolve("munged.pid"),
                "--seed-file=" + folder.resolve("munged.seed"));
        requireSoon(() -> Files.exists(folder.resolve("munge")));
        daemon("slurmctld", "-D");
        daemon("slurmd", "-D", "-N", "node");
        requireSoon(() -> shell("sinfo --noheader --format=%t", folder).strip().equals("idle"));
    }

    /** Runs a script in a folder, whose programs come first on the path, and gives all that it printed. */
    String shell(String script, Path in) throws IOException, InterruptedException {
        Path log = folder.resolve("shell.log");
        ProcessBuilder builder = command(List.of("sh", "-e", "-c", script), log).directory(in.toFile());
        builder.environment().put("PATH", in + ":" + System.getenv("PATH"));
        int status = Programs.finish(builder.start());
        return Files.readString(log) + (status == 0 ? "" : "exit status " + status);
    }

    void stop() throws IOException, InterruptedException {
        try {
            if (daemons.size() > 1 && daemons.get(1).isAlive()) {
                shell("scancel --me; for i in 1 2 3 4 5; do [ -z \"$(squeue --noheader)\" ] || sleep 1; done", folder);
            }
        } finally {
            for (Process daemon : Lists.reverse(daemons)) {
                List<ProcessHandle> children = daemon.descendants().toList();
                daemon.destroy();
                if (!daemon.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS)) {
                    daemon.destroyForcibly();
                }
                children.forEach(ProcessHandle::destroyForcibly);
            }
        }
    }

    private void configure() throws IOException {
        byte[] key = new byte[128];
        new SecureRandom().nextBytes(key);
        Files.setPosixFilePermissions(
                Files.write(folder.resolve("munge.key"), key), PosixFilePermissions.fromString("rw-------"));
        Files.createDirectories(folder.resolve("state"));
        Files.createDirectories(folder.resolve("spool"));
        // Slurm listens either everywhere or on the address of the host's name.
        InetAddress loopback = InetAddress.getLocalHost();
        assumeTrue(loopback.isLoopbackAddress(), "this host's name is not on loopback, so Slurm would not be either");
        try (ServerSocket controller = new ServerSocket(0, 1, loopback);
                ServerSocket node = new ServerSocket(0, 1, loopback)) {
            Files.writeString(folder.resolve("slurm.conf"), """
                    ClusterName=epsim
                    SlurmctldHost=localhost(%5$s)
                    SlurmctldPort=%2$d
                    SlurmdPort=%3$d
                    CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
                    SlurmUser=%4$s
                    SlurmdUser=%4$s
                    AuthType=auth/munge
                    AuthInfo=socket=%1$s/munge
                    StateSaveLocation=%1$s/state
                    SlurmdSpoolDir=%1$s/spool
                    SlurmctldPidFile=%1$s/slurmctld.pid
                    SlurmdPidFile=%1$s/slurmd.pid
                    MailProg=/bin/true
                    MpiDefault=none
                    ProctrackType=proctrack/linuxproc
                    TaskPlugin=task/none
                    SelectType=select/cons_tres
                    SelectTypeParameters=CR_CPU
                    SchedulerParameters=batch_sched_delay=0,sched_interval=1
                    SlurmdParameters=config_overrides
                    NodeName=node NodeHostname=localhost NodeAddr=%5$s CPUs=16
                    PartitionName=all Nodes=node Default=YES State=UP
                    """.formatted(
                            folder,
                            controller.getLocalPort(),
                            node.getLocalPort(),
                            System.getProperty("user.name"),
                            loopback.getHostAddress()));
        }
    }

    private void daemon(String name, String... arguments) throws IOException {
        daemons.add(command(Lists.asList("/usr/sbin/" + name, arguments), folder.resolve("daemons.log"))
                .redirectOutput(ProcessBuilder.Redirect.appendTo(
                        folder.resolve("daemons.log").toFile()))
                .directory(folder.toFile())
                .start());
    }

    /** The test may itself be a job of another cluster, whose variables must not reach this one. */
    private ProcessBuilder command(List<String> words, Path log) {
        ProcessBuilder builder =
                new ProcessBuilder(words).redirectErrorStream(true).redirectOutput(log.toFile());
        builder.environment().keySet().removeIf(name -> name.matches("(SLURM|SBATCH|SRUN|OMPI)_.*"));
        builder.environment().put("SLURM_CONF", folder.resolve("slurm.conf").toString());
        return builder;
    }

    private void requireSoon(Callable<Boolean> ready) throws Exception {
        long end = System.nanoTime() + PATIENCE.toNanos();
        while (!ready.call()) {
            assumeTrue(
                    System.nanoTime() - end < 0 && daemons.stream().allMatch(Process::isAlive),
                    "Slurm cannot start here:\n" + Files.readString(folder.resolve("daemons.log")));
            Thread.sleep(200);
        }
    }
}
