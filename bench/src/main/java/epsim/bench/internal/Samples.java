package epsim.bench.internal;

import com.google.common.math.Quantiles;
import java.util.Collections;
import java.util.List;

/** Several measurements of one thing. */
record Samples(List<Double> values) {
    double median() {
        return Quantiles.median().compute(values);
    }

    double highest() {
        return Collections.max(values);
    }

    /** The median with the range: "3.1 s (2.9 to 3.6)". {@code unit} begins with its space. */
    String describe(String unit) {
        return Table.number(median()) + unit + " (" + Table.number(Collections.min(values)) + " to "
                + Table.number(highest()) + ")";
    }
}
