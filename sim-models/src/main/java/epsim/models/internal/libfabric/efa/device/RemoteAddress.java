package epsim.models.internal.libfabric.efa.device;

/** {@code efa_ep_addr}. A process that restarts picks a new connection id, so its old address is dead. */
public record RemoteAddress(RemoteEfaProcess process, long connectionId) {

    boolean isReachable() {
        return process.answersTo(connectionId);
    }

    @Override
    public String toString() {
        return process.name();
    }
}
