package epsim.models.internal.libfabric.efa;

import epsim.core.Upstream;

/** Leads from a peer and a message id to the rxe that later packets of that message belong to. */
@Upstream(file = "prov/efa/src/rdm/efa_rdm_rxe_map.c")
final class RxeMap {
    private RxeMap() {}

    /** The result is NULL if there is none. */
    @Upstream("efa_rdm_rxe_map_lookup")
    static Ope lookup(Pke pke) {
        Efa efa = pke.efa;
        long id = pke.get(Pke.MSG_ID);
        return new Ope(
                efa,
                efa.dlist.findFirstMatch(
                        pke.peer().at(EfaRdmPeer.RXE_MAP), Ope.MAP_ENTRY, rxe -> efa.heap.read(rxe, Ope.MSG_ID) == id));
    }

    @Upstream("efa_rdm_rxe_map_insert")
    static void insert(Ope rxe) {
        long map = rxe.peer().at(EfaRdmPeer.RXE_MAP);
        rxe.efa.dlist.insertTail(rxe.address(), Ope.MAP_ENTRY, map);
        rxe.set(Ope.RXE_MAP, map);
    }

    @Upstream("efa_rdm_rxe_map_remove")
    static void remove(Ope rxe) {
        if (rxe.get(Ope.RXE_MAP) != 0) {
            rxe.efa.dlist.remove(rxe.address(), Ope.MAP_ENTRY);
            rxe.set(Ope.RXE_MAP, 0);
        }
    }
}
