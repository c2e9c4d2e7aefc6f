package epsim.scenarios.internal.interpreter;

import epsim.models.fabric.Domain;
import java.util.List;

/** An open domain. */
final class DomainHandle extends Handle {
    final Domain domain;
    private final Serialization serialization;

    DomainHandle(Identity identity, Domain domain, Domain.Attributes attributes) {
        super(Kind.DOMAIN, identity, domain, List.of());
        this.domain = domain;
        serialization = Serialization.of(identity, attributes);
    }

    @Override
    Serialization serialization() {
        return serialization;
    }
}
