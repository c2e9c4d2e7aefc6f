package epsim.models.internal.libfabric.util;

import epsim.core.Heap;
import epsim.core.Upstream;
import epsim.models.fabric.Errno;
import epsim.models.fabric.Peek;
import epsim.models.fabric.Transfer;
import epsim.models.internal.libfabric.ofi.BufPool;

/**
 * What a {@link UtilSrx} does for peek, claim and discard, under its lock. A claimed message is on no queue: only the
 * application's context leads to it, so a close does not find it.
 */
@Upstream(file = "prov/util/src/util_srx.c")
record SrxPeek(Heap heap, UtilSrx srx, BufPool rxPool, UtilCq cq, UtilSrx.PeerOps peerOps) {
    int run(Transfer transfer, long addr, Peek flags) {
        return switch (flags) {
            case LOOK, CLAIM, DISCARD -> peek(transfer, addr, flags);
            case RECEIVE_CLAIMED -> {
                UtilRxEntry entry = claimedBy(transfer);
                entry.init(transfer, addr);
                yield peerOps.start(entry);
            }
            case DISCARD_CLAIMED -> {
                UtilRxEntry entry = claimedBy(transfer);
                peerOps.discard(entry);
                cq.write(transfer.context(), entry.get(UtilRxEntry.MSG_SIZE), false);
                rxPool.free(entry.address());
                yield 0;
            }
        };
    }

    @Upstream("util_srx_peek")
    private int peek(Transfer transfer, long addr, Peek flags) {
        UtilRxEntry entry = srx.searchUnexp(transfer.tag(), addr, flags != Peek.LOOK);
        if (entry == null) {
            cq.writeError(transfer.context(), 0, Errno.ENOMSG, false);
            return 0;
        }
        // Upstream reads the size from a discarded entry after it has gone back to the pool, still under the lock.
        long length = entry.get(UtilRxEntry.MSG_SIZE);
        if (flags == Peek.DISCARD) {
            peerOps.discard(entry);
            rxPool.free(entry.address());
        }
        if (flags != Peek.LOOK) {
            heap.write(transfer.context(), FiContext.INTERNAL_0, entry.address());
        }
        cq.write(transfer.context(), length, false);
        return 0;
    }

    private UtilRxEntry claimedBy(Transfer transfer) {
        return new UtilRxEntry(heap, heap.read(transfer.context(), FiContext.INTERNAL_0));
    }
}
