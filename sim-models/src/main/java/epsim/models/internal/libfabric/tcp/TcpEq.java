package epsim.models.internal.libfabric.tcp;

import epsim.models.internal.libfabric.util.UtilEq;

/** An EQ of either generation. */
public abstract class TcpEq extends UtilEq {
    TcpEq(TcpFabric fabric, long address, String name) {
        super(fabric.sim, address, name, fabric.version.util());
    }

    /** {@code fi_listen}. Each request becomes an event whose {@code fid} has the {@link Socket} attached. */
    public abstract int listen(PassiveEp listener);

    /** The part of a passive endpoint's close that takes it off this EQ. */
    public abstract void stopListening(PassiveEp listener);

    final void writeRequest(long handle) {
        write(Kind.CONNREQ, handle, 0);
    }
}
