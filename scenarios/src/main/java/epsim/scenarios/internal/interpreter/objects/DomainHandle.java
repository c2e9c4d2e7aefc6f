package epsim.scenarios.internal.interpreter.objects;

import epsim.models.fabric.Domain;
import epsim.scenarios.internal.interpreter.contract.Identity;
import epsim.scenarios.internal.interpreter.contract.ThreadingMonitor;
import java.util.List;

/** An open domain. */
public final class DomainHandle extends Handle {
    public final Domain domain;
    private final ThreadingMonitor monitor;

    public DomainHandle(Identity identity, Domain domain, ThreadingMonitor monitor) {
        super(Kind.DOMAIN, identity, domain, List.of());
        this.domain = domain;
        this.monitor = monitor;
    }

    @Override
    ThreadingMonitor monitor() {
        return monitor;
    }
}
