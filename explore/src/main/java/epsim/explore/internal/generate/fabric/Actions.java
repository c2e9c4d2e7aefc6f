package epsim.explore.internal.generate.fabric;

import epsim.explore.internal.generate.Choices;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** What an endpoint's owner may do next. The order of the offers decides what each choice means. */
final class Actions {
    private final List<Runnable> offered = new ArrayList<>();

    void offer(int weight, boolean allowed, Runnable action) {
        offered.addAll(Collections.nCopies(allowed ? weight : 0, action));
    }

    void runOne(Choices choices) {
        choices.pick(offered).run();
    }
}
