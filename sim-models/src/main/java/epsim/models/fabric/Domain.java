package epsim.models.fabric;

/** {@code fid_domain}. */
public interface Domain extends Fid {
    Opened<CompletionQueue> openCompletionQueue(String name, CompletionQueue.Attributes attributes);

    /** With {@code fi_cq_attr.size}. A model that has no limit to its queues need not override it. */
    default Opened<CompletionQueue> openCompletionQueue(String name, CompletionQueue.Attributes attributes, int size) {
        return openCompletionQueue(name, attributes);
    }

    /** Needs {@link Fabric.Feature#COUNTERS}. */
    default Opened<Counter> openCounter(String name, Counter.Attributes attributes) {
        return Opened.failed(Errno.ENOSYS);
    }

    Opened<AddressVector> openAddressVector(String name);

    Opened<Endpoint> openEndpoint(String name, Endpoint.Type type);

    /** {@code fi_endpoint} with the {@code fi_info} of a connection request. Needs {@link Fabric.Feature#PASSIVE_ENDPOINTS}. */
    default Opened<Endpoint> openEndpoint(String name, PassiveEndpoint.Request request) {
        return Opened.failed(Errno.ENOSYS);
    }

    /** {@code fi_mr_reg}. With {@link Fabric.Feature#BOUND_REGIONS} the result is a {@link MemoryRegion}. */
    Opened<Fid> registerMemory(String name, long buffer, long length);

    /** {@code fi_mr_reg} with {@code FI_REMOTE_READ | FI_REMOTE_WRITE}. Needs {@link Fabric.Feature#RMA_TARGET}. */
    default Opened<MemoryRegion> registerTarget(String name, long buffer, long length) {
        return Opened.failed(Errno.ENOSYS);
    }

    /**
     * What the application asked {@code fi_getinfo} for.
     *
     * @param sourceAddresses whether it has the {@code FI_SOURCE} capability
     */
    record Attributes(Threading threading, Progress progress, boolean resourceManagement, boolean sourceAddresses) {}

    /** {@code FI_THREAD_*}. */
    enum Threading {
        SAFE,
        DOMAIN,
        COMPLETION,
        FID,
        ENDPOINT
    }

    /** {@code FI_PROGRESS_*}. */
    enum Progress {
        MANUAL,
        AUTO,
        CONTROL_UNIFIED
    }
}
