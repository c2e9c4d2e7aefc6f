package epsim.scenarios.internal.interpreter;

import epsim.models.fabric.Fid;
import java.util.List;

/** A registered buffer. */
final class MrHandle extends Handle {
    private final Buffer buffer;

    MrHandle(Identity identity, Fid region, DomainHandle domain, Buffer buffer) {
        super(Kind.MR, identity, region, List.of(domain));
        this.buffer = buffer;
    }

    @Override
    void beginClose(Actor actor) {
        buffer.requireUnused(actor, Rule.C7, "fi_close closes " + identity.fullName());
        super.beginClose(actor);
    }
}
