package epsim.bench.internal;

import com.google.common.math.Quantiles;
import java.util.Collections;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.jetbrains.lincheck.Lincheck;

/** In a JVM of its own: the invocations per second that Lincheck's model checker really makes of {@link Increments}. */
final class LincheckThroughput {
    private LincheckThroughput() {}

    public static void main(String[] arguments) {
        Stamps starts = new Stamps();
        RealMachine machine = new RealMachine();
        Lincheck.runConcurrentTest(Effort.valueOf(arguments[0]).of(10_000, 20), () -> {
            starts.stamp();
            AtomicLong counter = new AtomicLong();
            Runnable increments = () -> {
                for (int step = 0; step < Increments.EACH; step++) {
                    counter.incrementAndGet();
                }
            };
            machine.concurrently(Collections.nCopies(Increments.THREADS, increments));
            machine.check(counter.get() == Increments.THREADS * Increments.EACH, "no increment is lost");
        });

        // The first half is the warm-up, and the second is measured in five parts.
        long[] micros = starts.micros();
        int part = (micros.length - 1) / 10;
        double[] rates = IntStream.range(5, 10)
                .mapToDouble(i -> part * 1e6 / (micros[(i + 1) * part] - micros[i * part]))
                .toArray();
        Processes.answer(Quantiles.median().compute(rates));
    }
}
