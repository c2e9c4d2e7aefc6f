package epsim.scenarios.internal.interpreter;

import epsim.core.Cell;
import epsim.models.fabric.AddressVector;
import epsim.models.internal.libfabric.api.Fi;
import java.util.List;

/** An open address vector, and the application's table of the addresses in it. */
final class AvHandle extends Handle {
    private static final long NOT_INSERTED = Long.MIN_VALUE;
    private static final long REMOVED = Long.MIN_VALUE + 1;

    final AddressVector vector;
    private final Cell[] addresses;

    AvHandle(Identity identity, AddressVector vector, DomainHandle domain) {
        super(Kind.AV, identity, vector, List.of(domain));
        this.vector = vector;
        Run run = identity.maker().run;
        addresses = new Cell[run.peers.length];
        for (int index = 0; index < addresses.length; index++) {
            addresses[index] = run.sim.cell(NOT_INSERTED);
        }
    }

    int insert(Actor actor, Remote peer) {
        actor.sim.call(() -> "fi_av_insert(" + seenBy(actor) + ", " + peer.name() + ")");
        return insertAtOnce(actor, peer);
    }

    /** Inserts a peer for its first operation. */
    int insertIfNew(Actor actor, Remote peer) {
        return addresses[peer.index()].get() == NOT_INSERTED ? insertAtOnce(actor, peer) : 0;
    }

    int remove(Actor actor, Remote peer) {
        if (addresses[peer.index()].get() == NOT_INSERTED) {
            return Action.WithResult.SKIPPED;
        }
        actor.sim.call(() -> "fi_av_remove(" + seenBy(actor) + ", " + peer.name() + ")");
        long address = addressOf(actor, "fi_av_remove", peer);
        addresses[peer.index()].set(REMOVED);
        return actor.noted("fi_av_remove", control(actor, "fi_av_remove", () -> Fi.avRemove(vector, address)));
    }

    /** The address of a peer that was inserted. */
    long addressOf(Actor actor, String function, Remote peer) {
        long address = addresses[peer.index()].get();
        if (address == REMOVED) {
            throw Application.misuse(
                    actor.sim,
                    Rule.C12,
                    function + " uses the address of " + peer.name() + ", which was removed from "
                            + identity.fullName());
        }
        return address;
    }

    private int insertAtOnce(Actor actor, Remote peer) {
        long address = control(actor, "fi_av_insert", () -> Fi.avInsert(vector, peer.fabricPeer()));
        if (address < 0) {
            return actor.noted("fi_av_insert", (int) address);
        }
        addresses[peer.index()].set(address);
        return 0;
    }
}
