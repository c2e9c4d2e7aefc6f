package epsim.models.internal.rxm;

import com.google.common.collect.ImmutableSet;
import epsim.models.Build;
import epsim.models.internal.tcp.TcpVersion;

/** Which upstream changes a build of rxm has, and the tcp provider of the same release. */
record RxmVersion(TcpVersion core, boolean cmThreadPeeks, boolean usesUtilSrx, boolean cmThreadDrivesData) {
    /** The changes of tcp and util that differ between rxm's releases and can matter to it. The rest count as made. */
    private static final ImmutableSet<String> CORE_CHANGES = ImmutableSet.of(
            "util-mutexes",
            "tcp-close-halts-progress",
            "util-cq-always-progresses",
            "util-close-removes-events",
            "util-genlocks");

    static RxmVersion of(Build build) {
        return new RxmVersion(
                TcpVersion.of(build.generation(), change -> !CORE_CHANGES.contains(change) || build.has(change)),
                build.has("rxm-cm-stale-event"),
                build.has("rxm-util-srx"),
                build.has("rxm-auto-progress-data"));
    }
}
