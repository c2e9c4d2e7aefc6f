package epsim.upstream.internal.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The fixed C that ships in the jar, joined so that an exported program is one file. */
final class CSources {
    private static final String RUNTIME = "/epsim/upstream/internal/export/";
    private static final String DEVICE = "/epsim/upstream/internal/softefa/";
    private static final String STEERING = "/epsim/upstream/internal/steering/";

    /** The device's files also compile apart, and then include each other. */
    private static final Pattern LOCAL_INCLUDE = Pattern.compile("^#include \".*\"\\R", Pattern.MULTILINE);

    private CSources() {}

    static String steps() {
        return joined(RUNTIME, "steps.h");
    }

    /** Each part uses only those before it. */
    static String runtime(String network) {
        return joined(
                RUNTIME,
                "basics.c",
                "names.c",
                "bytes.c",
                "network.c",
                network,
                "transfers.c",
                "peer_opening.c",
                "peer_process.c",
                "peers.c",
                "requests.c",
                "objects.c",
                "connections.c",
                "listeners.c",
                "endpoints.c",
                "operations.c",
                "posting.c",
                "counters.c",
                "waiting.c",
                "rounds.c");
    }

    /** The scheduler, and the {@code main} that plays one round under it. It comes after the runtime. */
    static String steering(String... wire) {
        return String.join(
                "\n",
                joined(STEERING, "plan.c", "symbols.c", "threads.c"),
                joined(STEERING, wire),
                joined(
                        STEERING,
                        "fence.c",
                        "watch.c",
                        "pools.c",
                        "turns.c",
                        "allocations.c",
                        "locks.c",
                        "waits.c",
                        "library_threads.c",
                        "main.c"));
    }

    static String deviceInterface() {
        return joined(DEVICE, "soft_efa.h");
    }

    static String device() {
        return joined(
                DEVICE,
                "wire.h",
                "shared_memory.c",
                "hosts.c",
                "packets.c",
                "rdma.c",
                "event_names.c",
                "steering.c",
                "free_running.c",
                "sysfs.c",
                "verbs_objects.h",
                "verbs_device.c",
                "verbs_memory.c",
                "verbs_cq.c",
                "verbs_channel.c",
                "verbs_qp.c",
                "verbs_posting.c",
                "ring_layout.h",
                "verbs_rings.c");
    }

    private static String joined(String folder, String... files) {
        return Stream.of(files)
                .map(file -> LOCAL_INCLUDE.matcher(read(folder + file)).replaceAll(""))
                .collect(Collectors.joining("\n"));
    }

    private static String read(String path) {
        try {
            return Resources.toString(Resources.getResource(CSources.class, path), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
