package epsim.bench.internal;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import com.sun.management.OperatingSystemMXBean;
import epsim.core.internal.Runner;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Runs the named sections, or all. Tables go to standard output and progress to standard error. */
public final class Main {
    private interface Section {
        Table measure(Effort effort) throws Exception;
    }

    private static final ImmutableMap<String, Section> SECTIONS = ImmutableMap.<String, Section>builder()
            .put("throughput", Throughput::measure)
            .put("first-failure", FirstFailure::measure)
            .put("prove", Proof::measure)
            .put("jobs", Jobs::measure)
            .put("scaling", Scaling::measure)
            .put("memory", Memory::measure)
            .put("steps", StepRate::measure)
            .put("first-command", WholeCommands::firstCommand)
            .put("time-limit", WholeCommands::timeLimit)
            .put("long-failure", WholeCommands::longFailure)
            .put("hunts", Hunts::measure)
            .put("rediscovery", Rediscovery::measure)
            .put("replay", ReplayTime::measure)
            .put("search", Detection::measure)
            .put("record", RecordingCost::measure)
            .buildOrThrow();

    private Main() {}

    public static void main(String[] arguments) {
        List<String> names = new ArrayList<>(List.of(arguments));
        Effort effort = names.remove("--smoke") ? Effort.SMOKE : Effort.FULL;
        if (!SECTIONS.keySet().containsAll(names)) {
            System.err.println("usage: bench/run [--smoke] [" + String.join(" | ", SECTIONS.keySet()) + "]...");
            System.exit(2);
        }
        if (!Runner.hasContinuations()) {
            System.err.println("The benchmarks need continuations. Install JDK 21 or later.");
            System.exit(2);
        }
        System.out.println(hardware());
        if (effort == Effort.SMOKE) {
            System.out.println("This is a smoke run: its figures mean nothing.");
        }
        boolean complete = true;
        for (String name : names.isEmpty() ? SECTIONS.keySet() : names) {
            complete &= run(name, effort);
        }
        System.exit(complete ? 0 : 1);
    }

    /** A section that fails, for want of SPIN say, does not cost the figures of the others. */
    private static boolean run(String name, Effort effort) {
        System.err.println("measuring " + name);
        System.out.println("\n### " + name + "\n");
        try {
            System.out.print(requireNonNull(SECTIONS.get(name)).measure(effort).markdown());
            return true;
        } catch (Exception e) {
            System.out.println("Not measured: " + e);
            return false;
        }
    }

    private static String hardware() {
        OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        return String.format(
                Locale.ROOT,
                "%d cores, %s, %.0f GiB, %s, JDK %s. Load average at the start: %.1f.",
                system.getAvailableProcessors(),
                system.getArch().replace("amd64", "x86-64"),
                system.getTotalMemorySize() / (double) (1 << 30),
                system.getName(),
                Runtime.version().feature(),
                system.getSystemLoadAverage());
    }
}
