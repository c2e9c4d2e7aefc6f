package epsim.models.internal.libfabric.psm3;

import epsim.core.Field;
import epsim.core.Heap;
import epsim.core.Mutex;
import epsim.core.Sim;
import epsim.core.Struct;
import epsim.core.Upstream;
import java.util.Set;

/** The PSM library under the provider: its endpoints, connecting, and the process's one table of local NIC addresses. */
@Upstream(file = "prov/psm3/psm3/psm_ep.c")
final class Psm {
    /** A {@code psm2_ep}. */
    record Port(long address, long ownAddress, long label, MatchedQueue queue) {}

    private static final String SHARED_MEMORY = "prov/psm3/psm3/ptl_am/am_reqrep_shmem.c";
    private static final String UTILITIES = "prov/psm3/psm3/psm_utils.c";

    // The sizes that connecting asks for are upstream's, because they decide what lies next to the caller's memory.
    private static final long NID_SIZE = 24;
    private static final long MASK_SIZE = 4;
    private static final long CONNECTION_REQUEST_SIZE = 104;

    private static final Struct GLOBALS = Struct.named("psm_ep.c");
    private static final Field HFI_NIDS = GLOBALS.field("hfi_nids");
    private static final Field NNIDS = GLOBALS.field("nnids");
    private static final Field OPENED_ENDPOINT_COUNT = GLOBALS.field("psm3_opened_endpoint_count");

    private final Sim sim;
    private final Heap heap;
    private final long nics;
    private final Set<Psm3Fix> fixes;
    private final Mutex creationLock;
    private final Mutex nidsLock;
    private final long globals;

    Psm(Sim sim, long nics, Set<Psm3Fix> fixes) {
        this.sim = sim;
        this.nics = nics;
        this.fixes = fixes;
        heap = sim.heap();
        creationLock = sim.spinlock("psm3_creation_lock");
        nidsLock = sim.spinlock("nids_lock");
        globals = heap.global(GLOBALS.size(), "psm3");
    }

    @Upstream("psm3_ep_open")
    Port epOpen(String name) {
        creationLock.lock();
        MatchedQueue queue = new MatchedQueue(sim, name);
        Port port = new Port(
                calloc(512, name + ".psm2_ep"), calloc(64, name + ".epaddr"), calloc(64, name + ".label"), queue);
        heap.add(globals, OPENED_ENDPOINT_COUNT, 1);
        creationLock.unlock();
        return port;
    }

    @Upstream(value = "psm3_ep_connect", file = "prov/psm3/psm3/psm_ep_connect.c")
    void epConnect(Port port) {
        port.queue().progressLock().lock();
        long mask = heap.malloc(MASK_SIZE, "epid_mask");
        long duplicates = heap.malloc(MASK_SIZE, "epid_mask_isdupof");
        amshEpConnreqInit();
        port.queue().progressLock().unlock();
        free(heap, mask);
        free(heap, duplicates);
    }

    @Upstream(value = "amsh_ep_connreq_init", file = SHARED_MEMORY)
    private void amshEpConnreqInit() {
        long request = calloc(CONNECTION_REQUEST_SIZE, "ptl_connection_req");
        long mask = calloc(MASK_SIZE, "req.epid_mask");
        amshEpidReachable();
        free(heap, mask);
        free(heap, request);
    }

    @Upstream(value = "amsh_epid_reachable", file = SHARED_MEMORY)
    private void amshEpidReachable() {
        epidShareMemory();
    }

    /** The remote process is on another host, so every entry is compared. */
    @Upstream("psm3_ep_epid_share_memory")
    private void epidShareMemory() {
        epDevnids();
        long nids = heap.read(globals, HFI_NIDS);
        long count = heap.read(globals, NNIDS);
        for (long nid = 0; nid < count; nid++) {
            heap.readRange(nids + nid * NID_SIZE, NID_SIZE);
        }
    }

    @Upstream("psm3_ep_devnids")
    private void epDevnids() {
        if (fixes.contains(Psm3Fix.NIDS_AT_LAST_CLOSE)) {
            devnidsInit();
        } else {
            fillNids();
        }
    }

    @Upstream("devnids_init")
    private void devnidsInit() {
        nidsLock.lock();
        fillNids();
        nidsLock.unlock();
    }

    private void fillNids() {
        if (heap.read(globals, HFI_NIDS) == 0) {
            heap.write(globals, HFI_NIDS, calloc(nics * NID_SIZE, "hfi_nids"));
            for (long nic = 0; nic < nics; nic++) {
                sim.preempt();
                heap.fill(heap.read(globals, HFI_NIDS) + heap.read(globals, NNIDS) * NID_SIZE, NID_SIZE, 1);
                heap.add(globals, NNIDS, 1);
            }
        }
    }

    @Upstream("psm3_ep_close")
    void epClose(Port port) {
        creationLock.lock();
        heap.add(globals, OPENED_ENDPOINT_COUNT, -1);
        port.queue().progressLock().lock();
        free(heap, port.ownAddress());
        free(heap, port.label());
        port.queue().progressLock().unlock();
        free(heap, port.address());
        port.queue().free();
        if (!fixes.contains(Psm3Fix.NIDS_AT_LAST_CLOSE)) {
            freeNids();
        }
        creationLock.unlock();
        if (fixes.contains(Psm3Fix.NIDS_AT_LAST_CLOSE) && heap.read(globals, OPENED_ENDPOINT_COUNT) == 0) {
            devnidsDestroy();
        }
    }

    @Upstream("devnids_destroy")
    private void devnidsDestroy() {
        nidsLock.lock();
        freeNids();
        nidsLock.unlock();
    }

    private void freeNids() {
        if (heap.read(globals, HFI_NIDS) != 0) {
            free(heap, heap.read(globals, HFI_NIDS));
            heap.write(globals, HFI_NIDS, 0);
            heap.write(globals, NNIDS, 0);
        }
    }

    /** It is {@code malloc} and a fill, so unlike {@code calloc} it takes from the tcache. */
    @Upstream(value = "psm3_calloc_internal", file = UTILITIES)
    private long calloc(long size, String name) {
        long block = heap.malloc(size, name);
        heap.fill(block, size, 0);
        return block;
    }

    @Upstream(value = "psm3_free_internal", file = UTILITIES)
    static void free(Heap heap, long block) {
        heap.free(block);
    }
}
