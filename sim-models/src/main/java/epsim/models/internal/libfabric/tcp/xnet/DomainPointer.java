package epsim.models.internal.libfabric.tcp.xnet;

import static java.util.Objects.requireNonNull;

import epsim.core.Ref;
import org.jspecify.annotations.Nullable;

/** An object's pointer to its domain. It can change only in an {@link XnetMplexDomain}, so only there is it tracked. */
final class DomainPointer {
    private final XnetDomain openedIn;
    private final @Nullable Ref<XnetDomain> movable;

    DomainPointer(XnetDomain openedIn) {
        this.openedIn = openedIn;
        movable = openedIn instanceof XnetMplexDomain ? openedIn.sim().ref() : null;
    }

    XnetDomain get() {
        XnetDomain subdomain = movable == null ? null : movable.get();
        return subdomain == null ? openedIn : subdomain;
    }

    /** The object's reference moves too. */
    void moveTo(XnetDomain subdomain) {
        get().release();
        subdomain.hold();
        requireNonNull(movable).set(subdomain);
    }
}
