package epsim.scenarios.internal.interpreter;

import epsim.core.Cell;
import epsim.models.fabric.Domain;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the application promised to serialize in one domain: rules T2 to T5, and P3. */
final class Serialization {
    static final Serialization NONE = new Serialization(Domain.Threading.SAFE, List.of(), null);

    private final Domain.Threading threading;
    private final List<Turn> wholeDomain;
    private final @Nullable Unified unified;

    /** Under P3 a control call excludes every other call. */
    private record Unified(Turn control, Cell dataCalls) {}

    private Serialization(Domain.Threading threading, List<Turn> wholeDomain, @Nullable Unified unified) {
        this.threading = threading;
        this.wholeDomain = wholeDomain;
        this.unified = unified;
    }

    static Serialization of(Identity domain, Domain.Attributes attributes) {
        Actor maker = domain.maker();
        if (!maker.run.plan.traits.concurrent) {
            return NONE;
        }
        return new Serialization(
                attributes.threading(),
                attributes.threading() == Domain.Threading.DOMAIN ? List.of(Turn.of(Rule.T2, domain)) : List.of(),
                attributes.progress() == Domain.Progress.CONTROL_UNIFIED
                        ? new Unified(Turn.of(Rule.P3, domain), maker.sim.cell(0))
                        : null);
    }

    /** What a data transfer call on a new CQ, or on one side of a new endpoint, takes. */
    List<Turn> turnsOf(Identity object) {
        return switch (threading) {
            case SAFE, DOMAIN -> wholeDomain;
            case COMPLETION -> List.of(Turn.of(Rule.T3, object));
            case FID -> List.of(Turn.of(Rule.T4, object));
            case ENDPOINT -> List.of(Turn.of(Rule.T5, object));
        };
    }

    /** What the two sides of a new endpoint take. */
    Sides sidesOf(Identity endpoint, List<CqHandle> cqs) {
        List<Turn> transmit = threading == Domain.Threading.COMPLETION ? turnsOfAll(cqs) : turnsOf(endpoint);
        return new Sides(transmit, threading == Domain.Threading.FID ? turnsOf(endpoint) : transmit);
    }

    record Sides(List<Turn> transmit, List<Turn> receive) {}

    void enterData(Actor actor, String function, List<Turn> turns) {
        if (unified != null) {
            unified.control().requireFree(actor, function);
            unified.dataCalls().add(1);
        }
        for (Turn turn : turns) {
            turn.take(actor, function);
        }
    }

    void leaveData(List<Turn> turns) {
        if (unified != null) {
            unified.dataCalls().add(-1);
        }
        turns.forEach(Turn::release);
    }

    void enterControl(Actor actor, String function) {
        if (unified != null) {
            if (unified.dataCalls().get() != 0) {
                throw Application.misuse(
                        actor.sim,
                        Rule.P3,
                        actor.role.name() + " calls " + function
                                + " while another thread is in a data transfer call in "
                                + unified.control().object().fullName());
            }
            unified.control().take(actor, function);
        }
    }

    void leaveControl() {
        if (unified != null) {
            unified.control().release();
        }
    }

    private static List<Turn> turnsOfAll(List<CqHandle> cqs) {
        List<Turn> turns = new ArrayList<>();
        cqs.forEach(cq -> turns.addAll(cq.turns));
        return turns;
    }
}
