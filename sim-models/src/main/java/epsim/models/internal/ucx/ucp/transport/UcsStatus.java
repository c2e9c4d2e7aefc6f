package epsim.models.internal.ucx.ucp.transport;

import com.google.common.collect.ImmutableList;

/** {@code ucs_status_t}. Memory holds a status as its ordinal. */
public enum UcsStatus {
    OK(0),
    INPROGRESS(0),
    NO_RESOURCE(11),
    NO_MEMORY(12),
    UNREACHABLE(113),
    CANCELED(125),
    NO_ELEM(2),
    CONNECTION_RESET(104),
    ENDPOINT_TIMEOUT(110);

    private static final ImmutableList<UcsStatus> ALL = ImmutableList.copyOf(values());

    private final int errno;

    UcsStatus(int errno) {
        this.errno = errno;
    }

    public static UcsStatus of(long code) {
        return ALL.get((int) code);
    }

    /** {@code UCS_PTR_STATUS}: the status that a call returned in place of a request. */
    public static UcsStatus ofPointer(long pointer) {
        return of(-pointer);
    }

    @SuppressWarnings("EnumOrdinal") // The number never leaves the run.
    public int code() {
        return ordinal();
    }

    /** {@code UCS_STATUS_PTR}: NULL for {@link #OK}, and otherwise below every address. */
    public long asPointer() {
        return -code();
    }

    public boolean isError() {
        return this != OK && this != INPROGRESS;
    }

    /** The nearest negative error number, which is how scenario files spell results. */
    public int asResult() {
        return -errno;
    }
}
