package epsim.models.fabric;

/** {@code fid_domain}. */
public interface Domain extends Fid {
    Opened<CompletionQueue> openCompletionQueue(String name, CompletionQueue.Attributes attributes);

    Opened<AddressVector> openAddressVector(String name);

    Opened<Endpoint> openEndpoint(String name, Endpoint.Type type);

    /** {@code fi_mr_reg}. */
    Opened<Fid> registerMemory(String name, long buffer, long length);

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
