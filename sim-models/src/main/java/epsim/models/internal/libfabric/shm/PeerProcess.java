package epsim.models.internal.libfabric.shm;

import static java.util.Objects.requireNonNull;

import epsim.core.Channel;
import epsim.core.Finding;
import epsim.core.Heap;
import epsim.core.Upstream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One life of a peer. It runs the same release as the application, always has a long enough receive posted, and posts again
 * whatever gets {@code -FI_EAGAIN}. It runs as a device event, so it takes no time inside a lock.
 */
abstract class PeerProcess {
    /** {@code to} is the handle of an endpoint's segment. */
    private record Order(long to, Request request) {}

    final Shm shm;
    final Heap heap;
    final Segment region;

    private final int name;

    /** Its map: the handles of the segments, by id. */
    private final Channel<Long> map;

    private final Channel<Order> unsent;

    PeerProcess(Shm shm, Segment region, int name) {
        this.shm = shm;
        this.region = region;
        this.name = name;
        heap = shm.heap;
        map = shm.sim.channel();
        unsent = shm.sim.channel();
    }

    /** Fills a slot of {@code to}'s queue. */
    abstract void transmit(SmrCmd slot, Proto proto, Request request, Segment to, long id);

    /** Handles a command of its own queue that is no connection request. */
    abstract void receive(SmrCmd cmd);

    /** Goes on with the transfers that are under way. Says whether any moved. */
    abstract boolean advance();

    abstract boolean canAdvance();

    /** Whether such a transfer takes a buffer of the receiver's region, under its lock. */
    abstract boolean locksReceiver(Proto proto);

    final void order(long to, Request request) {
        unsent.add(new Order(to, request));
    }

    final boolean mayHaveWork() {
        return region.cmdQueue.isReady() || canAdvance() || nextOrder() != null;
    }

    /** A peer that spins on a lock of the dead does nothing more. */
    final void run() {
        boolean moved = true;
        while (moved && !region.isLockedForGood()) {
            moved = advance();
            SmrCmd slot;
            while ((slot = region.cmdQueue.head()) != null) {
                handle(slot);
                region.cmdQueue.release();
                moved = true;
            }
            moved |= postOrders();
        }
    }

    private void handle(SmrCmd slot) {
        SmrCmd cmd = commandIn(slot);
        Segment sender = cmd.sender();
        if (cmd.op() != Op.CONNREQ) {
            if (!shm.has(ShmFix.SHM_CLOSE_REVOKES_COMMANDS)
                    || cmd.proto() != Proto.IOV
                    || sender.is(Segment.Owner.OPEN)) {
                receive(cmd);
            }
            return;
        }
        long id = mapOnce(sender);
        if (id >= 0) {
            region.peerData.set(id, PeerData.ID, cmd.get(SmrCmd.TX_ID));
            sender.peerData.set(cmd.get(SmrCmd.TX_ID), PeerData.ID, id);
            region.injectPool.add(shm.lendsCommands ? 0 : 1);
        }
    }

    /** The id of a segment, which it maps if it is new. Returns -1 if its file is gone. */
    private long mapOnce(Segment segment) {
        long id = idOf(segment.handle);
        if (id >= 0 || !segment.is(Segment.Owner.OPEN)) {
            return id;
        }
        map.add(segment.handle);
        region.cmaCheck(segment);
        region.maxSarBufPerPeer.set(Segment.MAX_PEERS / map.size());
        return map.size() - 1L;
    }

    private long idOf(long handle) {
        return map.snapshot().indexOf(handle);
    }

    final Segment segmentOf(long id) {
        return heap.attached(map.snapshot().get((int) id), Segment.class);
    }

    /**
     * Whether the answer to a command reaches its sender. An id from one of the peer's earlier lives leads to another
     * endpoint's region, or to none.
     */
    final boolean canAnswer(SmrCmd cmd) {
        long id = cmd.get(SmrCmd.RX_ID);
        if (id >= map.size()) {
            throw crash("follows an id that it has given to nobody");
        }
        return idOf(cmd.get(SmrCmd.SENDER)) == id;
    }

    /** The peer's process has been handed a pointer to memory that it has not mapped. */
    final RuntimeException crash(String cause) {
        return shm.sim.fail(Finding.Kind.SEGFAULT, "the peer " + region.name + " " + cause, "a peer " + cause);
    }

    /** Cross-memory attach reaches into the application's memory, whether or not its endpoint is still open. */
    @Upstream(value = "smr_progress_iov", file = "prov/shm/src/smr_progress.c")
    final void progressIov(SmrCmd cmd) {
        Iov theirs = new Iov(cmd.get(SmrCmd.IOV_BASE), cmd.size(), 0);
        if (cmd.op() == Op.READ_REQ) {
            theirs.copyIn(heap, 0, cmd.size());
        } else {
            theirs.copyOut(heap, 0, cmd.size());
        }
    }

    /** The oldest order that is first in line for its endpoint and could get a step further now. */
    private @Nullable Order nextOrder() {
        Set<Long> waiting = new HashSet<>();
        for (Order order : unsent.snapshot()) {
            if (waiting.add(order.to()) && canPost(order)) {
                return order;
            }
        }
        return null;
    }

    /** The peer's application gives up on an endpoint that has closed. */
    private boolean canPost(Order order) {
        Segment to = heap.attached(order.to(), Segment.class);
        long id = idOf(order.to());
        if (!to.is(Segment.Owner.OPEN) || to.cmdQueue.isFull() || to.isLockedForGood()) {
            return false;
        }
        if (id < 0 || !region.peerData.isSet(id, PeerData.ID)) {
            return !region.peerData.isSet(id, PeerData.NAME_SENT) || id < 0;
        }
        return !region.peerData.isSet(id, PeerData.SAR_STATUS) && hasRoom(protoOf(order), order.request(), to);
    }

    /** Whether {@link #transmit} would find the buffers and entries that it needs. */
    abstract boolean hasRoom(Proto proto, Request request, Segment to);

    private Proto protoOf(Order order) {
        return Proto.select(shm, region.hasCma(), order.request());
    }

    private boolean postOrders() {
        boolean posted = false;
        Order order;
        while ((order = nextOrder()) != null) {
            Segment to = heap.attached(order.to(), Segment.class);
            long id = mapOnce(to);
            SmrCmd slot = requireNonNull(to.cmdQueue.next());
            if (region.peerData.isSet(id, PeerData.ID)) {
                transmit(slot, protoOf(order), order.request(), to, id);
                dropFirst(order);
            } else {
                slot.formatConnreq(region, name, id);
                to.injectPool.add(shm.lendsCommands ? 0 : -1);
                region.peerData.set(id, PeerData.NAME_SENT, 1);
            }
            to.cmdQueue.commit(slot);
            posted = true;
        }
        return posted;
    }

    private void dropFirst(Order order) {
        List<Order> others = new ArrayList<>(unsent.snapshot());
        others.remove(order);
        unsent.removeIf(each -> true);
        others.forEach(unsent::add);
    }

    /** A peer that is {@code awake} may have got as far as a spinlock: its own region's, or a receiver's. */
    final void die(boolean awake) {
        region.ownerBecomes(Segment.Owner.DEAD);
        if (!awake) {
            return;
        }
        SmrCmd slot = region.cmdQueue.head();
        Order order = nextOrder();
        if (slot != null && takesOwnLock(slot)) {
            if (shm.sim.faultPoint(ShmProvider.KILLED_IN_LOCK, "a peer's own region")) {
                region.holderOfLockDies();
            }
        } else if (order != null
                && takesLockOfReceiver(order)
                && shm.sim.faultPoint(ShmProvider.KILLED_IN_LOCK, "the region that a peer sends to")) {
            Segment to = heap.attached(order.to(), Segment.class);
            to.holderOfLockDies();
            // It has claimed a slot first, which nobody will commit. Our fix lets the owner pass it.
            SmrCmd claimed = requireNonNull(to.cmdQueue.next());
            if (shm.has(ShmFix.SHM_LOCKS_SURVIVE_PEERS)) {
                to.cmdQueue.discard(claimed);
            }
        }
    }

    private boolean takesOwnLock(SmrCmd slot) {
        SmrCmd cmd = commandIn(slot);
        return cmd.op() == Op.CONNREQ ? !shm.lendsCommands : cmd.proto() == Proto.INJECT && locksReceiver(Proto.INJECT);
    }

    private boolean takesLockOfReceiver(Order order) {
        return region.peerData.isSet(idOf(order.to()), PeerData.ID)
                ? locksReceiver(protoOf(order))
                : !shm.lendsCommands;
    }

    private SmrCmd commandIn(SmrCmd slot) {
        return shm.lendsCommands && slot.get(SmrCmd.LINK) != 0 ? new SmrCmd(heap, slot.get(SmrCmd.LINK)) : slot;
    }
}
