package epsim.models.internal.libfabric.util;

import epsim.core.Field;
import epsim.core.Heap;
import epsim.core.Upstream;
import epsim.models.fabric.Errno;
import epsim.models.fabric.Transfer;
import epsim.models.internal.libfabric.ofi.BufPool;
import epsim.models.internal.libfabric.ofi.Slist;

/** What the {@link UtilSrx} at {@code srx} does to cancel a posted receive, under its lock. */
@Upstream(file = "prov/util/src/util_srx.c")
record SrxCancel(Heap heap, long srx, Slist queue, BufPool rxPool, UtilVersion version) {
    /** A multi-receive buffer that a message is using stays posted. The result is then {@code -FI_EAGAIN}, unless it names its source. */
    int cancelRecv(long context) {
        long found = queue.findFirstMatch(each -> heap.read(each, UtilRxEntry.CONTEXT) == context);
        if (found == 0) {
            return 0;
        }
        UtilRxEntry entry = new UtilRxEntry(heap, found);
        if (version.has(UtilFix.SRX_CANCEL_RELEASES_BUFFER)
                && entry.hasAny(UtilRxEntry.FLAGS, UtilRxEntry.FI_MULTI_RECV)
                && entry.get(UtilRxEntry.MULTI_RECV_REF) != 0) {
            return entry.get(UtilRxEntry.ADDR) == Transfer.ANY_ADDRESS ? Errno.EAGAIN.result() : 0;
        }
        queue.removeFirstMatch(each -> each == found);
        if (entry.get(UtilRxEntry.ADDR) == Transfer.ANY_ADDRESS) {
            cancelEntry(srx, entry);
        } else {
            cancelSrc(entry);
        }
        return 0;
    }

    /** Upstream finds the context from the array of queues that it was given, and takes that for the tagged one. */
    @Upstream("util_cancel_src")
    private void cancelSrc(UtilRxEntry entry) {
        Field array = entry.hasAny(UtilRxEntry.FLAGS, UtilRxEntry.FI_TAGGED)
                ? UtilSrx.SRC_TRECV_QUEUES
                : UtilSrx.SRC_RECV_QUEUES;
        Field member = version.has(UtilFix.CANCEL_FINDS_ITS_CONTEXT) ? array : UtilSrx.SRC_TRECV_QUEUES;
        cancelEntry(member.containerOf(array.in(srx)), entry);
    }

    /** Reports the entry to the CQ that is named in the context at {@code owner}, and frees it. */
    @Upstream("util_cancel_entry")
    void cancelEntry(long owner, UtilRxEntry entry) {
        boolean staysPosted = !version.has(UtilFix.SRX_CANCEL_RELEASES_BUFFER)
                && entry.hasAny(UtilRxEntry.FLAGS, UtilRxEntry.FI_MULTI_RECV);
        UtilCq cq = heap.attached(heap.read(owner, UtilSrx.CQ), UtilCq.class);
        cq.writeError(entry.get(UtilRxEntry.CONTEXT), 0, Errno.ECANCELED, staysPosted);
        rxPool.free(entry.address());
    }
}
