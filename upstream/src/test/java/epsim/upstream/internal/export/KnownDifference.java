package epsim.upstream.internal.export;

import epsim.scenarios.internal.language.Scenario;
import epsim.scenarios.internal.language.StepKind;
import epsim.scenarios.internal.language.Steps;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What the library does because of something that a model's page lists as left out. The rest of such a run must
 * still agree with the model. docs/conformance.md explains each.
 */
enum KnownDifference {
    /** Linux tells the first write after a reset of it, and only later ones that there is no connection. */
    WRITE_TO_DEAD_PEER_IS_RESET {
        @Override
        boolean explains(String output, Scenario application, List<Observation> runs) {
            return differsOnlyIn(output, "gets error 104 ", "gets error 107 ", runs);
        }
    },

    /** When a peer hangs up during the handshake, tcpx reports what {@code connect} left in {@code errno}. */
    HANDSHAKE_REPORTS_OLD_ERRNO {
        @Override
        boolean explains(String output, Scenario application, List<Observation> runs) {
            return output.startsWith("libfabric 1.") && differsOnlyIn(output, "gets error 115 ", "gets error 5 ", runs);
        }
    },

    /** A peer runs the library too, and has its bugs. In the model only the application's side can fail. */
    PEER_CRASHES {
        @Override
        boolean explains(String output, Scenario application, List<Observation> runs) {
            int crash = output.indexOf("the peer itself crashed");
            return application.provider().equals("rxm")
                    && crash >= 0
                    && Observation.ofProgram(output.substring(0, crash)).beginsPartsOf(runs);
        }
    },

    /** The hang of {@code rxm-close-wakeup-reset}, where the model's sleep has let the thread out of {@code fi_trywait}. */
    THREAD_STANDS_STILL_DURING_SLEEP {
        @Override
        boolean explains(String output, Scenario application, List<Observation> runs) {
            int hang = output.indexOf("FAILURE hang");
            return hang >= 0
                    && output.substring(hang).contains("rxm_stop_listen")
                    && Steps.of(application).stream().anyMatch(step -> step.kind() == StepKind.SLEEP)
                    && Observation.ofProgram(output).beginsPartsOf(runs);
        }
    },

    /** In rxm, its segments, or its request, stay in tcp's queue for longer than in the model, and are cancelled there.
     * So may a read that shares the connection. */
    LONG_SEND_IS_CANCELLED {
        @Override
        boolean explains(String output, Scenario application, List<Observation> runs) {
            Observation real = Observation.ofProgram(output);
            List<String> longSends = SEND.matcher(output)
                    .results()
                    .filter(send -> Long.parseLong(send.group(1)) > EAGER_BYTES)
                    .map(send -> send.group(2))
                    .toList();
            Stream<String> reads =
                    READ.matcher(longSends.isEmpty() ? "" : output).results().map(read -> read.group(1));
            List<String> cancellations = Stream.concat(longSends.stream(), reads)
                    .map(operation -> Observation.part(operation, List.of("ECANCELED")))
                    .toList();
            List<Observation> alike = real.endingAlike(runs);
            return application.provider().equals("rxm")
                    && !alike.isEmpty()
                    && cancellations.containsAll(real.partsMissingFrom(alike));
        }
    };

    private static final long EAGER_BYTES = 16 << 10;
    private static final Pattern READ = Pattern.compile("fi_read\\(\\S+, \\d+ bytes, \\S+, (\\S+)\\) = 0");
    private static final Pattern SEND = Pattern.compile("fi_t?send\\w*\\(\\S+, (\\d+) bytes, \\S+, (\\S+)\\) = 0");

    /** {@code output} is the program's, and {@code runs} are the model's. */
    abstract boolean explains(String output, Scenario application, List<Observation> runs);

    private static boolean differsOnlyIn(String output, String library, String model, List<Observation> runs) {
        Observation real = Observation.ofProgram(output.replace(library, model));
        List<Observation> alike = real.endingAlike(runs);
        return output.contains(library)
                && !alike.isEmpty()
                && real.partsMissingFrom(alike).isEmpty();
    }
}
