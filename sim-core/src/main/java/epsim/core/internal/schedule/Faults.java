package epsim.core.internal.schedule;

import static com.google.common.base.Preconditions.checkArgument;

import epsim.core.internal.state.Mix;
import epsim.core.internal.state.Store;
import epsim.core.internal.trace.TraceAction;
import java.util.LinkedHashMap;
import java.util.Map;

/** Fault points, with the budgets that bound them, and free choices. */
public final class Faults {
    private final Scheduler scheduler;

    /** By name and site: whether the fault point has ever failed, in this run or an earlier one. */
    private final Map<String, Map<String, Boolean>> points;

    private final Store store;
    private final Map<String, Budget> budgets = new LinkedHashMap<>(0);

    /** Tracked counts: of failures still allowed, and of those that threads have forced. */
    private final class Budget {
        private final long id;
        private final int allowed;
        private final int forced;
        private final Map<ThreadActor, Integer> forcedBy = new LinkedHashMap<>(0);
        private final Map<String, Boolean> reached;

        Budget(String name) {
            id = Mix.of(-2, name.hashCode());
            allowed = store.create(Mix.of(id, 0), 0);
            forced = store.create(Mix.of(id, 1), 0);
            reached = points.computeIfAbsent(name, unused -> new LinkedHashMap<>());
        }

        void force(ThreadActor task) {
            store.add(forcedBy.computeIfAbsent(task, unused -> store.create(Mix.of(id, task.id + 1), 0)), 1);
            store.add(forced, 1);
        }

        boolean takeForced(Actor actor) {
            if (store.read(forced) == 0) {
                return false;
            }
            for (Map.Entry<ThreadActor, Integer> entry : forcedBy.entrySet()) {
                if ((actor instanceof EventActor || entry.getKey() == actor) && store.read(entry.getValue()) > 0) {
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
            String label = scheduler.namesEvents ? name + " at " + site : name;
            if (scheduler.choose(Chooser.Question.FAULT_POINT, label, 2) == 0) {
                return false;
            }
            store.add(allowed, -1);
            return true;
        }
    }

    public Faults(Scheduler scheduler, Map<String, Map<String, Boolean>> points) {
        this.scheduler = scheduler;
        this.points = points;
        store = scheduler.store;
    }

    public void allow(String name, int times) {
        checkArgument(times >= 0, "the fault '%s' cannot happen %s times", name, times);
        store.add(budget(name).allowed, times);
    }

    public void force(String name) {
        budget(name).force(scheduler.thread());
    }

    public boolean strikes(String name, String site) {
        Budget budget = budget(name);
        if (!budget.takeForced(scheduler.actor()) && !budget.takeAllowed(name, site)) {
            budget.reached.putIfAbsent(site, false);
            return false;
        }
        budget.reached.put(site, true);
        store.listener().didHere(new TraceAction.Fault(name + " at " + site));
        return true;
    }

    public int freeChoice(String name, int options) {
        if (options == 1) {
            return 0;
        }
        store.unrepeatable();
        int option = scheduler.choose(Chooser.Question.FREE, name, options);
        store.listener().did(new TraceAction.Chose(name, option));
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
