package epsim.core.programs;

import epsim.core.Program;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/**
 * Threads poll a completion queue, which progresses the endpoints on its list, while others close an endpoint
 * each. The bug: close frees the endpoint before it takes it off the list. The benchmarks have it in Promela too.
 */
public final class CloseVersusPoll {
    /** {@code polls} is how often each poller polls. Each endpoint has a closer. */
    public record Size(int pollers, int polls, int endpoints) {
        public static final Size SMALL = new Size(2, 2, 2);

        public Program program(Twin twin) {
            return sim -> new CloseVersusPoll(new SimulatedMachine(sim), twin, this).run();
        }
    }

    private final Machine machine;
    private final Twin twin;
    private final Size size;
    private final Machine.Lock listLock;
    private final List<Endpoint> endpoints;

    private record Endpoint(Machine.Lock lock, Machine.Variable unlisted, Machine.Variable freed) {
        Endpoint(Machine machine) {
            this(machine.lock("ep_lock"), machine.variable("unlisted"), machine.variable("freed"));
        }
    }

    CloseVersusPoll(Machine machine, Twin twin, Size size) {
        this.size = size;
        this.machine = machine;
        this.twin = twin;
        listLock = machine.lock("ep_list_lock");
        endpoints = Stream.generate(() -> new Endpoint(machine))
                .limit(size.endpoints())
                .toList();
    }

    void run() {
        List<Runnable> threads = new ArrayList<>(Collections.nCopies(size.pollers(), this::poll));
        endpoints.forEach(endpoint -> threads.add(() -> close(endpoint)));
        machine.concurrently(threads);
    }

    private void poll() {
        machine.repeat(size.polls(), () -> listLock.holding(() -> endpoints.forEach(this::progress)));
    }

    private void progress(Endpoint endpoint) {
        if (endpoint.unlisted().get() == 0) {
            endpoint.lock().holding(() -> machine.check(endpoint.freed().get() == 0, "a polled endpoint is not freed"));
        }
    }

    private void close(Endpoint endpoint) {
        if (twin == Twin.CORRECT) {
            unlist(endpoint);
            free(endpoint);
        } else {
            free(endpoint);
            unlist(endpoint);
        }
    }

    private void unlist(Endpoint endpoint) {
        listLock.holding(() -> endpoint.unlisted().set(1));
    }

    private static void free(Endpoint endpoint) {
        endpoint.lock().holding(() -> endpoint.freed().set(1));
    }
}
