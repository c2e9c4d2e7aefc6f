package epsim.scenarios.internal.interpreter.play;

import epsim.core.Cell;
import epsim.core.Sim;
import epsim.models.Model;
import epsim.models.fabric.Fabric;
import epsim.scenarios.internal.interpreter.objects.ApplicationObjects;
import epsim.scenarios.internal.interpreter.objects.ScenarioPeer;
import java.util.ArrayList;
import java.util.List;

/** One run of a scenario, played by the main thread. */
public final class ScenarioRun {
    private final Sim sim;
    private final CompiledScenario scenario;
    private final Model model;
    private final ScenarioThread[] threads;
    private final List<ScenarioPeer> peers = new ArrayList<>();
    private final ApplicationObjects objects;
    private final Cell setUp;
    private final Cell tornDown;

    public ScenarioRun(Sim sim, CompiledScenario scenario, Model model) {
        this.sim = sim;
        this.scenario = scenario;
        this.model = model;
        setUp = sim.cell(0);
        tornDown = sim.cell(0);
        for (int index = 0; index < scenario.peers(); index++) {
            String name = scenario.threadNames().get(1 + index);
            peers.add(new ScenarioPeer(name, index, model.peer(name), sim.cell(0)));
        }
        threads = new ScenarioThread[scenario.roles().size()];
        objects = new ApplicationObjects(sim, threads.length);
        for (int index = 0; index < threads.length; index++) {
            threads[index] = new ScenarioThread(this, index, scenario);
        }
    }

    public void play() {
        ScenarioThread main = threads[CompiledScenario.MAIN];
        int firstThread = 1 + peers.size();
        scenario.faults().forEach(fault -> fault.accept(this));
        // Peers start first, so that a scenario with no threads can wait for their messages.
        start(1, firstThread);
        scenario.roles().get(CompiledScenario.MAIN).body().perform(main);
        setUp.set(1);
        start(firstThread, threads.length);
        join(firstThread, threads.length);
        scenario.teardown().perform(main);
        tornDown.set(1);
        join(1, firstThread);
        objects.tidyUp(main);
        model.finish();
    }

    public Sim sim() {
        return sim;
    }

    public Model model() {
        return model;
    }

    public ApplicationObjects objects() {
        return objects;
    }

    public ScenarioThread thread(int index) {
        return threads[index];
    }

    public ScenarioPeer peer(int index) {
        return peers.get(index);
    }

    public List<ScenarioPeer> peers() {
        return peers;
    }

    public Fabric fabric() {
        return (Fabric) model;
    }

    boolean isSetUp() {
        return setUp.get() != 0;
    }

    boolean isTornDown() {
        return tornDown.get() != 0;
    }

    private void start(int from, int to) {
        for (int index = from; index < to; index++) {
            threads[index].start();
        }
    }

    private void join(int from, int to) {
        for (int index = from; index < to; index++) {
            threads[index].join();
        }
    }
}
