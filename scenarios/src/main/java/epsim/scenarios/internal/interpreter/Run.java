package epsim.scenarios.internal.interpreter;

import epsim.core.Cell;
import epsim.core.Sim;
import epsim.models.Model;
import epsim.models.fabric.Fabric;
import java.util.ArrayList;
import java.util.List;

/** One run of a scenario, played by the main thread. */
final class Run {
    final Sim sim;
    final Plan plan;
    final Model model;
    final Actor[] actors;
    final Remote[] peers;
    private final Cell setUp;
    private final Cell tornDown;

    Run(Sim sim, Plan plan, Model model) {
        this.sim = sim;
        this.plan = plan;
        this.model = model;
        setUp = sim.cell(0);
        tornDown = sim.cell(0);
        peers = new Remote[plan.scenario.peers().size()];
        for (int index = 0; index < peers.length; index++) {
            String name = plan.scenario.peers().get(index).name();
            peers[index] = new Remote(name, index, model.peer(name), sim.cell(0));
        }
        actors = new Actor[plan.roles.size()];
        for (int index = 0; index < actors.length; index++) {
            actors[index] = new Actor(this, index);
        }
    }

    void play() {
        Actor main = actors[Plan.MAIN];
        int firstThread = 1 + peers.length;
        plan.faults.forEach(fault -> fault.accept(this));
        // Peers start first, so that a scenario with no threads can wait for their messages.
        for (Remote peer : peers) {
            if (!plan.scenario.peers().get(peer.index()).steps().isEmpty()) {
                actors[1 + peer.index()].start();
            }
        }
        main.role.body().perform(main);
        setUp.set(1);
        for (int index = firstThread; index < actors.length; index++) {
            actors[index].start();
        }
        join(firstThread, actors.length);
        plan.teardown.perform(main);
        tornDown.set(1);
        join(1, firstThread);
        Closing.tidyUp(main);
        model.finish();
    }

    Fabric fabric() {
        return (Fabric) model;
    }

    boolean isSetUp() {
        return setUp.get() != 0;
    }

    boolean isTornDown() {
        return tornDown.get() != 0;
    }

    /** Every object that was opened: by actor, and the newest first. */
    List<Handle> handles() {
        List<Handle> all = new ArrayList<>();
        for (Actor actor : actors) {
            actor.handles.addTo(all);
        }
        return all;
    }

    private void join(int from, int to) {
        for (int index = from; index < to; index++) {
            actors[index].join();
        }
    }
}
