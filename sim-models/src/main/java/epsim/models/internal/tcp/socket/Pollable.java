package epsim.models.internal.tcp.socket;

/** A file descriptor. Asking only reads tracked state. */
public interface Pollable {
    boolean isReadable();

    boolean isWritable();
}
