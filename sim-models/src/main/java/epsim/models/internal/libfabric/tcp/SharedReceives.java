package epsim.models.internal.libfabric.tcp;

import epsim.models.fabric.Fid;
import epsim.models.fabric.Transfer;

/** A shared receive context: buffers that any of its MSG endpoints may fill. */
public interface SharedReceives extends Fid {
    long address();

    /** {@code fi_recv}. */
    int receive(Transfer transfer);
}
