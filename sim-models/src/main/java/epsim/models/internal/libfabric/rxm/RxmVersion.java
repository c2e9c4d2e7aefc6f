package epsim.models.internal.libfabric.rxm;

import epsim.models.internal.libfabric.util.UtilVersion;
import java.util.Set;

/**
 * A build of rxm.
 *
 * @param sarLimit the length above which a message goes by rendezvous
 */
record RxmVersion(Set<RxmFix> fixes, UtilVersion util, long sarLimit) {
    boolean has(RxmFix fix) {
        return fixes.contains(fix);
    }

    boolean arrivesInSegments(long length) {
        return length > RxmBuffer.EAGER_BYTES && !needsRendezvous(length);
    }

    boolean needsRendezvous(long length) {
        return length > sarLimit;
    }
}
