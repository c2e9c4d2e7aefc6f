package epsim.bench.internal;

import com.google.common.collect.Streams;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/** Two things that were measured in turn, so that a drift in the machine's speed affects both alike. */
record Turns(Samples ours, Samples theirs) {
    static Turns take(int rounds, Callable<Double> ours, Callable<Double> theirs) throws Exception {
        List<Double> first = new ArrayList<>();
        List<Double> second = new ArrayList<>();
        for (int round = 0; round < rounds; round++) {
            first.add(ours.call());
            second.add(theirs.call());
        }
        return new Turns(new Samples(first), new Samples(second));
    }

    /** Ours over theirs, round by round. */
    Samples ratio() {
        return new Samples(Streams.zip(ours.values().stream(), theirs.values().stream(), (one, other) -> one / other)
                .toList());
    }

    Turns swapped() {
        return new Turns(theirs, ours);
    }
}
