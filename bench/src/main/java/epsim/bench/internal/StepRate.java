package epsim.bench.internal;

import com.google.common.base.Stopwatch;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;

/**
 * Steps a second of the EFA model, now and in the first release. Each jar has a class loader of its own, so that the two
 * can take turns in one warm JVM.
 */
final class StepRate {
    private static final Duration TURN = Duration.ofSeconds(1);

    private final Object simulator;
    private final Method run;
    private long seed;

    private StepRate(Checkout checkout, String targetClass) throws Exception {
        ClassLoader loader =
                new URLClassLoader(new URL[] {checkout.jar().toUri().toURL()}, ClassLoader.getPlatformClassLoader());
        Object providers = loader.loadClass("epsim.models.internal.catalogue.Providers")
                .getMethod("load")
                .invoke(null);
        Object finder = make(loader, "epsim.scenarios.internal.bundled.ScenarioFinder", providers);
        Optional<?> recipe = (Optional<?>)
                finder.getClass().getMethod("bundled", String.class).invoke(finder, Inputs.FLAGSHIP);
        Object target = make(loader, targetClass, recipe.orElseThrow(), providers);
        simulator = make(loader, "epsim.core.Simulator", get(target, "program"), get(target, "options"));
        run = simulator.getClass().getMethod("run", long.class);
    }

    static Table measure(Effort effort) throws Exception {
        StepRate now = new StepRate(Checkout.current(), "epsim.explore.internal.target.ScenarioTarget");
        StepRate release = new StepRate(Checkout.release(), "epsim.scenarios.internal.sweep.ScenarioTarget");
        Turns.take(effort.of(25, 0), now::stepsASecond, release::stepsASecond);
        Turns turns = Turns.take(effort.of(21, 1), now::stepsASecond, release::stepsASecond);
        Table table = new Table("Scenario", "Steps/s now", "Steps/s in " + Checkout.RELEASE, "Ratio", "Target");
        table.add(
                Inputs.FLAGSHIP,
                turns.ours().describe(""),
                turns.theirs().describe(""),
                turns.ratio().describe(""),
                Table.target("at least 1.5", turns.ratio().median() >= 1.5));
        return table;
    }

    private double stepsASecond() throws ReflectiveOperationException {
        Stopwatch clock = Stopwatch.createStarted();
        long steps = 0;
        do {
            steps += (Integer) get(run.invoke(simulator, ++seed), "steps");
        } while (clock.elapsed().compareTo(TURN) < 0);
        return (double) steps * 1e9 / (double) clock.elapsed().toNanos();
    }

    private static Object get(Object owner, String getter) throws ReflectiveOperationException {
        return owner.getClass().getMethod(getter).invoke(owner);
    }

    private static Object make(ClassLoader loader, String type, Object... arguments)
            throws ReflectiveOperationException {
        Constructor<?> constructor = Arrays.stream(loader.loadClass(type).getConstructors())
                .filter(each -> each.getParameterCount() == arguments.length)
                .findFirst()
                .orElseThrow();
        return constructor.newInstance(arguments);
    }
}
