package epsim.models.internal.libfabric.rxm;

import com.google.common.collect.ImmutableSet;
import epsim.models.Build;
import epsim.models.internal.libfabric.tcp.TcpVersion;

/** Which upstream changes a build of rxm has, and the tcp provider of the same release. */
record RxmVersion(
        TcpVersion core, boolean cmThreadPeeks, boolean usesUtilSrx, boolean cmThreadDrivesData, OurFixes ours) {
    /** The changes of tcp and util that differ between rxm's releases and can matter to it. The rest count as made. */
    private static final ImmutableSet<String> CORE_CHANGES = ImmutableSet.of(
            "util-mutexes",
            "tcp-close-halts-progress",
            "util-cq-always-progresses",
            "util-close-removes-events",
            "util-genlocks",
            "receive-resumes-all",
            "busy-close-changes-nothing");

    private static final int MOST_SEGMENTS = 8;

    /** This project's fixes for open bugs. The catalogue says what each one does. */
    record OurFixes(
            boolean closeLeavesCqsFirst,
            boolean progressWaitsForEnable,
            boolean closeLeavesWaitObjects,
            boolean busyCloseChangesNothing,
            boolean srxClosedOnce,
            boolean insertLocksEndpoints,
            boolean closeEndsRendezvous,
            boolean rendezvousChecksConnection,
            boolean closeDropsRequests) {}

    static RxmVersion of(Build build) {
        return new RxmVersion(
                TcpVersion.of(build.generation(), change -> !CORE_CHANGES.contains(change) || build.has(change)),
                build.has("rxm-cm-stale-event"),
                build.has("rxm-util-srx"),
                build.has("rxm-auto-progress-data"),
                new OurFixes(
                        build.has("close-leaves-cqs-first"),
                        build.has("progress-waits-for-enable"),
                        build.has("close-leaves-wait-objects"),
                        build.has("busy-close-changes-nothing"),
                        build.has("srx-closed-once"),
                        build.has("insert-locks-endpoints"),
                        build.has("close-ends-rendezvous"),
                        build.has("rendezvous-checks-connection"),
                        build.has("close-drops-requests")));
    }

    /** Whether a message is over {@code sar_limit}. tcpx's dynamic receive buffers rule out segmented sends. */
    boolean needsRendezvous(long length) {
        return length > (long) RxmBuffer.EAGER_BYTES * (core.xnet() ? MOST_SEGMENTS : 1);
    }
}
