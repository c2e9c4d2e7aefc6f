package epsim.core.internal.engine;

import static com.google.common.base.Preconditions.checkArgument;

import epsim.core.internal.trace.TraceAction;
import java.util.LinkedHashMap;
import java.util.Map;

/** Fault points, with the budgets that bound them, and free choices. */
final class Faults {
    private final Run run;
    private final Store store;
    private final Map<String, Budget> budgets = new LinkedHashMap<>(0);

    /** Tracked counts: of failures still allowed, and of those that threads have forced. */
    private final class Budget {
        private final long id;
        private final int allowed;
        private final int forced;
        private final Map<Task, Integer> forcedBy = new LinkedHashMap<>(0);
        private final Map<String, Boolean> reached;

        Budget(String name) {
            id = Mix.of(-2, name.hashCode());
            allowed = store.create(Mix.of(id, 0), 0);
            forced = store.create(Mix.of(id, 1), 0);
            reached = run.workspace.faultPoints.computeIfAbsent(name, unused -> new LinkedHashMap<>());
        }

        void force(Task task) {
            store.add(forcedBy.computeIfAbsent(task, unused -> store.create(Mix.of(id, task.id + 1), 0)), 1);
            store.add(forced, 1);
        }

        boolean takeForced(Actor actor) {
            if (store.read(forced) == 0) {
                return false;
            }
            for (Map.Entry<Task, Integer> entry : forcedBy.entrySet()) {
                if ((actor instanceof Event || entry.getKey() == actor) && store.read(entry.getValue()) > 0) {
                    store.add(entry.getValue(), -1);
                    store.add(forced, -1);
                    return true;
                }
            }
            return false;
        }

        boolean takeAllowed(String name, String site) {
            if (store.read(allowed) == 0) {
                return false;
            }
            String label = run.namesEvents ? name + " at " + site : name;
            if (run.scheduler.choose(Chooser.Question.FAULT_POINT, label, 2) == 0) {
                return false;
            }
            store.add(allowed, -1);
            return true;
        }
    }

    Faults(Run run) {
        this.run = run;
        store = run.store;
    }

    void allow(String name, int times) {
        checkArgument(times >= 0, "the fault '%s' cannot happen %s times", name, times);
        store.add(budget(name).allowed, times);
    }

    void force(String name) {
        budget(name).force(run.scheduler.thread());
    }

    boolean strikes(String name, String site) {
        Budget budget = budget(name);
        if (!budget.takeForced(run.scheduler.actor()) && !budget.takeAllowed(name, site)) {
            budget.reached.putIfAbsent(site, false);
            return false;
        }
        budget.reached.put(site, true);
        if (run.recorder != null) {
            run.recorder.addWithStack(new TraceAction.Fault(name + " at " + site));
        }
        return true;
    }

    int freeChoice(String name, int options) {
        if (options == 1) {
            return 0;
        }
        store.unrepeatable();
        int option = run.scheduler.choose(Chooser.Question.FREE, name, options);
        if (run.recorder != null) {
            run.recorder.add(new TraceAction.Chose(name, option));
        }
        return option;
    }

    private Budget budget(String name) {
        Budget budget = budgets.get(name);
        if (budget == null) {
            budget = new Budget(name);
            budgets.put(name, budget);
        }
        return budget;
    }
}
