package epsim.models.internal.libfabric.tcp.socket;

/** A file descriptor. Asking only reads tracked state. */
public interface Pollable {
    boolean isReadable();

    boolean isWritable();
}
