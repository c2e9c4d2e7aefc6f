package epsim.core.programs;

import java.util.List;

/**
 * Two threads poll a completion queue, which progresses the endpoints on its list, while two others close an endpoint
 * each. The bug: close frees the endpoint before it takes it off the list. The benchmarks have it in Promela too.
 */
final class CloseVersusPoll {
    private static final int POLLS = 2;

    private final Machine machine;
    private final Twin twin;
    private final Machine.Lock listLock;
    private final List<Endpoint> endpoints;

    private record Endpoint(Machine.Lock lock, Machine.Variable unlisted, Machine.Variable freed) {
        Endpoint(Machine machine) {
            this(machine.lock("ep_lock"), machine.variable("unlisted"), machine.variable("freed"));
        }
    }

    CloseVersusPoll(Machine machine, Twin twin) {
        this.machine = machine;
        this.twin = twin;
        listLock = machine.lock("ep_list_lock");
        endpoints = List.of(new Endpoint(machine), new Endpoint(machine));
    }

    void run() {
        machine.concurrently(
                List.of(this::poll, this::poll, () -> close(endpoints.get(0)), () -> close(endpoints.get(1))));
    }

    private void poll() {
        for (int i = 0; i < POLLS; i++) {
            listLock.holding(() -> endpoints.forEach(this::progress));
        }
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
