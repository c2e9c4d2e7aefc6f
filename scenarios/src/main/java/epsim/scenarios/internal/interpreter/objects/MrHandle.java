package epsim.scenarios.internal.interpreter.objects;

import epsim.models.fabric.Fid;
import epsim.models.fabric.MemoryRegion;
import epsim.models.fabric.RemoteAccess;
import epsim.models.internal.libfabric.api.Fi;
import epsim.scenarios.internal.interpreter.contract.ApplicationFrames;
import epsim.scenarios.internal.interpreter.contract.Caller;
import epsim.scenarios.internal.interpreter.contract.Identity;
import epsim.scenarios.internal.interpreter.contract.Rule;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** A registered buffer. */
public final class MrHandle extends Handle {
    private final Buffer buffer;
    private final @Nullable EndpointHandle boundTo;

    /** As a peer was told it. Only a region that peers may use has one. */
    private final OptionalLong key;

    /** {@code boundTo} is null unless the provider binds regions to endpoints. */
    public MrHandle(
            Identity identity,
            Fid region,
            DomainHandle domain,
            Buffer buffer,
            OptionalLong key,
            @Nullable EndpointHandle boundTo) {
        super(boundTo == null ? Kind.MR : Kind.BOUND_MR, identity, region, List.of(domain));
        this.buffer = buffer;
        this.key = key;
        this.boundTo = boundTo;
    }

    /** Binds and enables it, if it needs that. */
    public int bind(Caller caller) {
        if (boundTo == null) {
            return 0;
        }
        MemoryRegion region = (MemoryRegion) fid;
        boundTo.regions.add(this);
        int result = caller.noted(
                "fi_mr_bind", boundTo.control(caller, "fi_mr_bind", () -> Fi.mrBind(region, boundTo.endpoint)));
        return result < 0
                ? result
                : caller.noted("fi_mr_enable", control(caller, "fi_mr_enable", () -> Fi.mrEnable(region)));
    }

    /** What a peer's write or read of the region's first bytes reaches. */
    public RemoteAccess access(Caller peer, EndpointHandle through, long length, boolean writes) {
        if (length > buffer.size || !parents.contains(through.bound.domain())) {
            throw ApplicationFrames.misuse(
                    peer.sim(),
                    Rule.M2,
                    peer.name() + " uses " + length + " bytes of " + identity.fullName() + ", which "
                            + (length > buffer.size
                                    ? "has " + buffer.size
                                    : "is not in the domain of " + through.identity.fullName()));
        }
        return new Access(peer, through, length, writes, isClosed());
    }

    @Override
    void beginClose(Caller caller) {
        buffer.requireUnused(caller, Rule.C7, "fi_close closes " + identity.fullName());
        super.beginClose(caller);
    }

    private final class Access implements RemoteAccess {
        private final Caller peer;
        private final EndpointHandle through;
        private final long length;
        private final boolean writes;
        private final boolean beganAfterClose;

        Access(Caller peer, EndpointHandle through, long length, boolean writes, boolean beganAfterClose) {
            this.peer = peer;
            this.through = through;
            this.length = length;
            this.writes = writes;
            this.beganAfterClose = beganAfterClose;
        }

        @Override
        public long key() {
            return key.orElseThrow();
        }

        @Override
        public long length() {
            return length;
        }

        @Override
        public void copy(long offset, long bytes) {
            if (bytes == 0) {
                return;
            }
            // Otherwise the provider should have stopped it, and the heap reports the access.
            if (buffer.isFreed() && !through.isClosed() && !beganAfterClose) {
                throw ApplicationFrames.misuse(
                        peer.sim(),
                        Rule.C11,
                        buffer.identity.fullName() + " was freed, and " + peer.name() + " still "
                                + (writes ? "writes" : "reads") + " it through " + through.identity.fullName());
            }
            if (writes) {
                peer.sim().heap().fill(buffer.address + offset, bytes, 0);
            } else {
                peer.sim().heap().readRange(buffer.address + offset, bytes);
            }
        }
    }
}
