package epsim.upstream.internal.record;

import com.google.common.base.Throwables;
import com.google.common.collect.Comparators;
import com.google.common.collect.Maps;
import com.google.common.util.concurrent.Uninterruptibles;
import epsim.formats.internal.files.BadInputException;
import epsim.formats.internal.files.UserFiles;
import epsim.models.internal.catalogue.Providers;
import epsim.scenarios.internal.language.ScenarioException;
import epsim.scenarios.internal.language.read.ScenarioLoader;
import epsim.upstream.internal.record.log.LogFile;
import epsim.upstream.internal.record.script.Transcript;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;

/** Runs a program with the recorder preloaded. Its streams are the user's own. */
public final class Recorder implements AutoCloseable {
    /** A terminal sends Ctrl-C to the program too. Only one that is still there after this long is sent SIGTERM. */
    private static final Duration GRACE = Duration.ofSeconds(2);

    private static final Duration NAP = Duration.ofMillis(50);

    private final Map<String, String> environment;
    private final Tools tools;

    /** The scenario of one process. */
    public record Recorded(OptionalInt rank, Transcript transcript) {}

    public Recorder(Map<String, String> environment) {
        if (!System.getProperty("os.name").equals("Linux")) {
            throw new BadInputException("record preloads a library into the program, and needs Linux for that.");
        }
        if (environment.containsKey("PMI_FD")) {
            throw new BadInputException(
                    "this mpirun talks to its ranks through a file descriptor, which epsim cannot pass"
                            + " on. Put it inside: epsim record --output FILE -- mpirun ...");
        }
        this.environment = environment;
        tools = new Tools(environment);
    }

    /** Returns the command's exit status, which is 128 and the signal's number if one killed it. */
    public int run(List<String> command, BooleanSupplier interrupted) {
        return run(command, interrupted, ProcessBuilder::inheritIO);
    }

    /** As {@link #run(List, BooleanSupplier)}, with other streams or in another folder. */
    public int run(List<String> command, BooleanSupplier interrupted, UnaryOperator<ProcessBuilder> setUp) {
        ProcessBuilder builder = setUp.apply(new ProcessBuilder(command));
        Map<String, String> variables = builder.environment();
        // A variable that is left alone keeps its bytes, whatever their encoding.
        variables.keySet().retainAll(environment.keySet());
        variables.putAll(Maps.difference(environment, variables).entriesOnlyOnLeft());
        Maps.difference(environment, variables)
                .entriesDiffering()
                .forEach((name, it) -> variables.put(name, it.leftValue()));
        restoreLocale(variables);
        variables.merge("LD_PRELOAD", tools.buildRecorder().toString(), (theirs, ours) -> theirs + " " + ours);
        variables.put("EPSIM_RECORD_FOLDER", tools.folder.toString());
        // AddressSanitizer otherwise refuses to start after a preloaded library.
        variables.merge("ASAN_OPTIONS", "verify_asan_link_order=0", (theirs, ours) -> theirs + ":" + ours);
        try {
            return finish(builder.start(), interrupted);
        } catch (IOException e) {
            String reason = Throwables.getRootCause(e).getMessage();
            throw new BadInputException(
                    "cannot run " + command.get(0) + ": "
                            + String.valueOf(reason).replaceFirst("^.*error[=:] ?\\d+,? *\\(?([^)]*).*", "$1") + ".",
                    e);
        }
    }

    /** The launcher sets LC_ALL for the JVM, and says what the user had. */
    private static void restoreLocale(Map<String, String> variables) {
        String users = variables.remove("EPSIM_USER_LC_ALL");
        if (users != null) {
            variables.compute("LC_ALL", (name, launchers) -> users.equals("unset") ? null : users);
        }
    }

    private static int finish(Process process, BooleanSupplier interrupted) {
        CountDownLatch ended = new CountDownLatch(1);
        CompletableFuture<Process> end = process.onExit().whenComplete((unused, failure) -> ended.countDown());
        while (!Uninterruptibles.awaitUninterruptibly(ended, NAP)) {
            if (interrupted.getAsBoolean() && !Uninterruptibles.awaitUninterruptibly(ended, GRACE)) {
                process.destroy();
                break;
            }
        }
        return end.join().exitValue();
    }

    /** A scenario for each process that opened something, in the order of their ranks and then of their ids. */
    public List<Recorded> scenarios(Providers providers) {
        SymbolTables symbols = new SymbolTables(tools);
        SortedMap<List<Long>, Recorded> all =
                new TreeMap<>(Comparators.<Long, Long>lexicographical(Comparator.naturalOrder()));
        try (DirectoryStream<Path> files = Files.newDirectoryStream(tools.folder, "log-*")) {
            for (Path file : files) {
                LogFile.read(file)
                        .ifPresent(log -> Transcript.of(log, symbols.of(log), providers)
                                .ifPresent(transcript -> {
                                    // A recording that does not load is a fault of epsim's, and is reported as one.
                                    check(transcript, providers);
                                    all.put(
                                            List.of((long) log.rank().orElse(-1), log.process(), (long) all.size()),
                                            new Recorded(log.rank(), transcript));
                                }));
            }
        } catch (IOException e) {
            throw UserFiles.unreadable(tools.folder, e);
        }
        return List.copyOf(all.values());
    }

    private static void check(Transcript transcript, Providers providers) {
        try {
            new ScenarioLoader(providers).load("the recording", transcript.text());
        } catch (ScenarioException e) {
            throw new IllegalStateException(e.getMessage() + "\n" + transcript.text(), e);
        }
    }

    @Override
    public void close() {
        tools.close();
    }
}
