package epsim.models.internal.libfabric.tcp.common;

import epsim.models.Build;
import epsim.models.internal.libfabric.util.UtilVersion;
import java.util.Set;

/** A build of tcp: its generation, its switches that are on, and the util code under it. */
public record TcpVersion(boolean xnet, Set<TcpFix> fixes, UtilVersion util) {
    public static TcpVersion of(Build build) {
        return new TcpVersion(build.generation().equals("xnet"), TcpFix.SWITCHES.in(build), UtilVersion.of(build));
    }

    /** {@code tx_attr->inject_size}. */
    public long injectSize() {
        return inherits(TcpFix.TCP_INJECT_128) ? 128 : 64;
    }

    /** Whether it has a fix to tcpx, as xnet always does, whose code was copied from a later tcpx. */
    public boolean inherits(TcpFix fix) {
        return xnet || has(fix);
    }

    public boolean has(TcpFix fix) {
        return fixes.contains(fix);
    }
}
