package epsim.bench.internal;

import com.google.common.math.Quantiles;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/** How long to measure. A smoke run only shows that a section works. */
enum Effort {
    FULL,
    SMOKE;

    int of(int full, int smoke) {
        return this == FULL ? full : smoke;
    }

    /** The median of several measurements, after one that is thrown away. */
    double median(Callable<Double> measurement) throws Exception {
        if (this == FULL) {
            measurement.call();
        }
        List<Double> samples = new ArrayList<>();
        for (int i = 0; i < of(3, 1); i++) {
            samples.add(measurement.call());
        }
        return Quantiles.median().compute(samples);
    }
}
