package epsim.models.internal.libfabric.shm;

import com.google.common.collect.ImmutableSet;
import epsim.core.Channel;
import epsim.core.Heap;
import epsim.core.Mutex;
import epsim.core.Sim;
import epsim.core.Upstream;
import epsim.models.Build;
import epsim.models.fabric.Domain;
import epsim.models.fabric.Endpoint;
import epsim.models.fabric.Fabric;
import epsim.models.fabric.FabricPeer;
import epsim.models.fabric.Opened;
import epsim.models.internal.libfabric.util.Allocation;
import epsim.models.internal.libfabric.util.UtilVersion;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The shm provider in one run: its globals, and the other processes of the host. */
@Upstream(file = "prov/shm/src/smr_util.c")
final class Shm implements Fabric {
    private static final long EP_NAME_SIZE = 280;

    /** See {@link ShmProvider#settings}. */
    record Settings(boolean disableCma, long sarBatch, int queueSize, boolean earlyMinFree) {}

    final Sim sim;
    final Heap heap;
    final UtilVersion util;
    final Settings settings;

    /** Whether this is the architecture of 2.5.0, in which a sender lends its commands and gets them back. */
    final boolean lendsCommands;

    final Mutex epListLock;

    private final Set<ShmFix> fixes;
    private final Channel<Long> epNames;

    /** Complete before the first step. */
    private final List<ShmPeer> peers = new ArrayList<>();

    Shm(Sim sim, Build build, Settings settings) {
        this.sim = sim;
        this.settings = settings;
        heap = sim.heap();
        util = UtilVersion.of(build);
        fixes = ShmFix.SWITCHES.in(build);
        lendsCommands = build.generation().equals("return-queue");
        epListLock = sim.mutex("ep_list_lock");
        epNames = sim.channel();
    }

    boolean has(ShmFix fix) {
        return fixes.contains(fix);
    }

    /** For a commit to the older architecture, which the newer one has had from its start. */
    boolean hasOrInherits(ShmFix fix) {
        return lendsCommands || has(fix);
    }

    @Override
    public Set<Feature> features() {
        return ImmutableSet.of(
                Feature.RDM_ENDPOINTS,
                Feature.TAGGED,
                Feature.MULTI_RECEIVE,
                Feature.RMA_READ,
                Feature.BLOCKING_READ,
                Feature.RMA_WRITE,
                Feature.RMA_TARGET,
                Feature.REMOTE_DATA,
                Feature.INJECT,
                Feature.DELIVERY_COMPLETE,
                Feature.COUNTERS,
                Feature.PEEK);
    }

    @Override
    public Opened<Domain> openDomain(String name, Domain.Attributes attributes, Endpoint.Type type) {
        return Allocation.opened(SmrDomain.open(this, name, attributes));
    }

    @Override
    public FabricPeer peer(String name) {
        ShmPeer peer = new ShmPeer(this, name, peers.size());
        peers.add(peer);
        return peer;
    }

    /** A peer's number stands for its name, which it keeps when it restarts. */
    ShmPeer peerNamed(long number) {
        return peers.get((int) number);
    }

    /** Peers poll all the time. The model lets them look whenever the application has changed shared memory. */
    void wakePeers() {
        peers.forEach(ShmPeer::wake);
    }

    /** Makes and maps an endpoint's region. Returns NULL if memory is short. */
    @Upstream("smr_create")
    long create(String endpoint) {
        long epName = heap.tryCalloc(EP_NAME_SIZE, "smr_ep_name", "smr_create");
        if (epName == 0) {
            return 0;
        }
        epListLock.lock();
        epNames.add(epName);
        long region = SmrRegion.map(sim, new Segment(this, endpoint));
        epListLock.unlock();
        return region;
    }

    /** Whether {@code ep_name_list} has an entry. Closing an endpoint leaves its name there, and no peer's is ever on it. */
    boolean hasEpNames() {
        epListLock.lock();
        boolean any = !epNames.isEmpty();
        epListLock.unlock();
        return any;
    }

    @Override
    @Upstream("smr_cleanup")
    public void finish() {
        epNames.snapshot().forEach(heap::free);
    }
}
