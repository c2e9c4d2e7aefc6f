package epsim.scenarios.internal.interpreter.objects;

import epsim.core.Cell;
import epsim.models.fabric.AddressVector;
import epsim.models.internal.libfabric.api.Fi;
import epsim.scenarios.internal.interpreter.contract.ApplicationFrames;
import epsim.scenarios.internal.interpreter.contract.Caller;
import epsim.scenarios.internal.interpreter.contract.Identity;
import epsim.scenarios.internal.interpreter.contract.Rule;
import java.util.List;

/** An open address vector, and the application's table of the addresses in it. */
public final class AvHandle extends Handle {
    private static final long NOT_INSERTED = Long.MIN_VALUE;
    private static final long REMOVED = Long.MIN_VALUE + 1;

    final AddressVector vector;
    private final Cell[] addresses;

    public AvHandle(Identity identity, AddressVector vector, DomainHandle domain, int peers) {
        super(Kind.AV, identity, vector, List.of(domain));
        this.vector = vector;

        addresses = new Cell[peers];
        for (int index = 0; index < addresses.length; index++) {
            addresses[index] = identity.maker().sim().cell(NOT_INSERTED);
        }
    }

    public int insert(Caller caller, ScenarioPeer peer) {
        caller.sim().call(() -> "fi_av_insert(" + seenBy(caller) + ", " + peer.name() + ")");
        return insertAtOnce(caller, peer);
    }

    /** Inserts a peer for its first operation. */
    public int insertIfNew(Caller caller, ScenarioPeer peer) {
        return wasInserted(peer) ? 0 : insertAtOnce(caller, peer);
    }

    public boolean wasInserted(ScenarioPeer peer) {
        return addresses[peer.index()].get() != NOT_INSERTED;
    }

    public int remove(Caller caller, ScenarioPeer peer) {

        caller.sim().call(() -> "fi_av_remove(" + seenBy(caller) + ", " + peer.name() + ")");
        long address = addressOf(caller, "fi_av_remove", peer);
        addresses[peer.index()].set(REMOVED);
        return caller.noted("fi_av_remove", control(caller, "fi_av_remove", () -> Fi.avRemove(vector, address)));
    }

    /** The address of a peer that was inserted. */
    public long addressOf(Caller caller, String function, ScenarioPeer peer) {
        long address = addresses[peer.index()].get();
        if (address == REMOVED) {
            throw ApplicationFrames.misuse(
                    caller.sim(),
                    Rule.C12,
                    function + " uses the address of " + peer.name() + ", which was removed from "
                            + identity.fullName());
        }
        return address;
    }

    private int insertAtOnce(Caller caller, ScenarioPeer peer) {
        long address = control(caller, "fi_av_insert", () -> Fi.avInsert(vector, peer.fabricPeer()));
        if (address < 0) {
            return caller.noted("fi_av_insert", (int) address);
        }
        addresses[peer.index()].set(address);
        return 0;
    }
}
