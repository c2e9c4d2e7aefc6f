package epsim.models.internal.libfabric.shm;

import epsim.core.Cell;
import epsim.core.Channel;
import epsim.core.Loop;
import epsim.core.Mutex;
import epsim.core.Ref;
import epsim.core.Sim;
import epsim.core.Upstream;

/**
 * The contents of an endpoint's file in {@code /dev/shm}. They last as long as any process has them mapped, so the model
 * never frees them. The application reaches them only through an {@link SmrRegion}.
 */
final class Segment {
    /** {@code SMR_MAX_PEERS}, which is also the number of SAR buffers. */
    static final int MAX_PEERS = 256;

    private static final long CMA_UNKNOWN = 0;
    private static final long CMA_ON = 1;
    private static final long CMA_OFF = 2;

    /** What has become of the region's owner. */
    enum Owner {
        OPEN,
        CLOSED,
        DEAD
    }

    final String name;

    /** Stands for the segment in a command. */
    final long handle;

    final CmdQueue cmdQueue;

    /** The commands that the owner has lent and that are back. From 2.5. */
    final Channel<Long> returnQueue;

    final Table<PeerData> peerData;
    final Cell maxSarBufPerPeer;

    /** How many entries each freestack has left. */
    final Cell injectPool;

    final Cell sarPool;
    final Cell cmdStack;

    private final Shm shm;
    private final Ref<Owner> owner;
    private final Cell cma;
    private final Mutex lock;
    private final Cell lockHeldByTheDead;

    Segment(Shm shm, String name) {
        Sim sim = shm.sim;
        this.shm = shm;
        this.name = name;
        handle = shm.heap.global(8, name + ".segment");
        cmdQueue = new CmdQueue(shm, name);
        returnQueue = sim.channel();
        peerData = new Table<>(sim);
        maxSarBufPerPeer = sim.cell(MAX_PEERS);
        injectPool = sim.cell(shm.settings.queueSize());
        sarPool = sim.cell(MAX_PEERS);
        cmdStack = sim.cell(shm.settings.queueSize());
        owner = sim.ref();
        owner.set(Owner.OPEN);
        cma = sim.cell(shm.settings.disableCma() ? CMA_OFF : CMA_UNKNOWN);
        lock = sim.spinlock(name + ".region.lock");
        lockHeldByTheDead = sim.cell(0);
        shm.heap.attach(handle, this);
    }

    boolean is(Owner state) {
        return owner.get() == state;
    }

    /** Either way the file is unlinked, so nobody maps it any more. */
    void ownerBecomes(Owner state) {
        owner.set(state);
    }

    boolean hasCma() {
        return cma.get() == CMA_ON;
    }

    /** The first peer that an endpoint maps decides, for all later ones, whether it uses cross-memory attach. */
    @Upstream(value = "smr_cma_check", file = "prov/shm/src/smr_util.c")
    void cmaCheck(Segment peer) {
        if (cma.get() == CMA_UNKNOWN) {
            if (peer.cma.get() == CMA_UNKNOWN) {
                peer.cma.set(peer.is(Owner.DEAD) ? CMA_OFF : CMA_ON);
            }
            cma.set(peer.cma.get());
        }
    }

    /** How many SAR buffers a transfer of this size would like from this region. */
    long sarBatchFor(long size) {
        long needed = (size + SmrCmd.SAR_SIZE - 1) / SmrCmd.SAR_SIZE;
        return Math.min(needed, Math.min(shm.settings.sarBatch(), maxSarBufPerPeer.get()));
    }

    /** Takes up to {@code wanted} entries of one of this region's freestacks, and returns how many it got. */
    static long pop(Cell stack, long wanted) {
        long taken = Math.min(wanted, stack.get());
        stack.add(-taken);
        return taken;
    }

    /** {@link #pop} by a thread of the application, under the region's spinlock. */
    long popLocked(Cell stack, long wanted) {
        spinLock();
        long taken = pop(stack, wanted);
        lock.unlock();
        return taken;
    }

    void pushLocked(Cell stack, long count) {
        spinLock();
        stack.add(count);
        lock.unlock();
    }

    /** A peer's critical sections take no time, so only a dead one is ever found inside. */
    private void spinLock() {
        lock.lock();
        if (isLockedForGood()) {
            Loop loop = shm.sim.loop();
            while (isLockedForGood()) {
                loop.lap();
            }
        }
    }

    boolean isLockedForGood() {
        return lockHeldByTheDead.get() != 0 && !shm.has(ShmFix.SHM_LOCKS_SURVIVE_PEERS);
    }

    void holderOfLockDies() {
        lockHeldByTheDead.set(1);
    }
}
