package epsim.scenarios.internal.interpreter.objects;

import epsim.models.fabric.Fid;
import epsim.scenarios.internal.interpreter.contract.Caller;
import epsim.scenarios.internal.interpreter.contract.Identity;
import epsim.scenarios.internal.interpreter.contract.Rule;
import java.util.List;

/** A registered buffer. */
public final class MrHandle extends Handle {
    private final Buffer buffer;

    public MrHandle(Identity identity, Fid region, DomainHandle domain, Buffer buffer) {
        super(Kind.MR, identity, region, List.of(domain));
        this.buffer = buffer;
    }

    @Override
    void beginClose(Caller caller) {
        buffer.requireUnused(caller, Rule.C7, "fi_close closes " + identity.fullName());
        super.beginClose(caller);
    }
}
