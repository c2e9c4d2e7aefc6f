package epsim.models.internal.libfabric.tcp.common;

import epsim.models.Build;
import epsim.models.internal.libfabric.util.UtilFix;
import epsim.models.internal.libfabric.util.UtilVersion;
import java.util.Set;

/** A build of tcp: its generation, its switches that are on, and the util code under it. */
public record TcpVersion(boolean xnet, Set<TcpFix> fixes, UtilVersion util) {
    public static TcpVersion of(Build build) {
        boolean xnet = build.generation().equals("xnet");
        Set<UtilFix> util = UtilFix.SWITCHES.in(build);
        if (xnet) {
            // The catalogue lists this fix under tcpx, but its change to the util code outlived that generation.
            util.add(UtilFix.TCP_EP_LOCK_DESTROYED);
        }
        return new TcpVersion(xnet, TcpFix.SWITCHES.in(build), new UtilVersion(util));
    }

    public boolean has(TcpFix fix) {
        return fixes.contains(fix);
    }
}
