package epsim.explore.internal.generate.fabric;

import epsim.explore.internal.generate.choices.Choices;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** What an endpoint's owner may do next. The order of the offers decides what each choice means. */
final class Moves {
    private final List<Runnable> offered = new ArrayList<>();

    void offer(int weight, boolean allowed, Runnable move) {
        offered.addAll(Collections.nCopies(allowed ? weight : 0, move));
    }

    void runOne(Choices choices) {
        choices.pick(offered).run();
    }
}
