package epsim.upstream.internal.record.script;

import static org.assertj.core.api.Assertions.assertThat;

import epsim.core.Finding;
import epsim.models.fabric.Errno;
import epsim.upstream.internal.record.log.Flag;
import epsim.upstream.internal.record.log.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Whatever legal run was recorded, and however little of its ordering was seen, the scenario loads and is legal. */
@Tag("deep")
class RandomRunsTest {
    private static final int THREADS = 3;

    private record Endpoint(long number, long cq) {}

    private record Posted(Endpoint endpoint, long context, Kind kind, boolean tagged, boolean cancelled) {
        /** A message goes to the oldest receive that fits. */
        boolean isBehind(Posted older) {
            return kind == Kind.RECEIVE
                    && !cancelled
                    && equals(new Posted(older.endpoint, context, older.kind, older.tagged, older.cancelled));
        }
    }

    private final List<Long> cqs = new ArrayList<>(List.of(Tape.CQ));
    private final List<Endpoint> endpoints = new ArrayList<>(List.of(new Endpoint(Tape.EP, Tape.CQ)));
    private final List<Posted> inFlight = new ArrayList<>();

    static LongStream seeds() {
        return LongStream.range(0, Integer.getInteger("epsim.record.runs", 30));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void noMisuseAndNoHang(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Tape tape = new Tape(1 + random.nextInt(5));
        int thread = 0;
        for (int step = random.nextInt(10, 60); step > 0; step--) {
            thread = random.nextInt(3) == 0 ? random.nextInt(THREADS) : thread;
            tape.in(thread, random.nextInt(8) == 0 ? new int[] {(thread + 1) % THREADS} : new int[0]);
            if (random.nextBoolean()) {
                act(tape, random);
            } else {
                tape.locked(
                        random.nextInt(2),
                        random.nextInt(4) == 0,
                        () -> IntStream.rangeClosed(0, random.nextInt(3)).forEach(unused -> act(tape, random)));
            }
        }

        assertThat(tape.findings())
                .as(tape.text())
                .doesNotContain(Finding.Kind.MISUSE, Finding.Kind.HANG, Finding.Kind.DEADLOCK, Finding.Kind.ASSERTION);
    }

    private void act(Tape tape, SplittableRandom random) {
        int choice = random.nextInt(20);
        if (choice == 0 || cqs.isEmpty()) {
            cqs.add(tape.call(Kind.OPEN_CQ, Tape.DOMAIN));
        } else if (choice == 1 || endpoints.isEmpty()) {
            long cq = pick(cqs, random);
            endpoints.add(new Endpoint(tape.endpoint(cq), cq));
        } else if (choice == 2) {
            close(tape, pick(endpoints, random), random);
        } else if (choice < 6) {
            tape.poll(pick(cqs, random));
        } else if (choice < 13 || inFlight.isEmpty()) {
            post(tape, pick(endpoints, random), random);
        } else {
            Posted any = pick(inFlight, random);
            end(
                    tape,
                    choice < 15
                            ? any
                            : inFlight.stream()
                                    .filter(any::isBehind)
                                    .findFirst()
                                    .orElse(any),
                    choice < 15);
        }
    }

    private void close(Tape tape, Endpoint endpoint, SplittableRandom random) {
        tape.call(Kind.CLOSE, endpoint.number());
        endpoints.remove(endpoint);
        inFlight.removeIf(posted -> posted.endpoint().equals(endpoint));
        if (random.nextBoolean() && endpoints.stream().noneMatch(other -> other.cq() == endpoint.cq())) {
            tape.call(Kind.CLOSE, endpoint.cq());
            cqs.remove(endpoint.cq());
        }
    }

    private void post(Tape tape, Endpoint endpoint, SplittableRandom random) {
        Kind kind = pick(List.of(Kind.SEND, Kind.SEND, Kind.RECEIVE, Kind.RECEIVE, Kind.RECEIVE, Kind.READ), random);
        long context = LongStream.iterate(1, it -> it + 1)
                .filter(it -> inFlight.stream().noneMatch(posted -> posted.context() == it))
                .findFirst()
                .orElseThrow();
        Flag[] flags = kind != Kind.READ && random.nextInt(3) == 0 ? new Flag[] {Flag.TAGGED} : new Flag[0];
        tape.call(kind, endpoint.number(), it -> it.context = context, flags);
        inFlight.add(new Posted(endpoint, context, kind, flags.length > 0, false));
    }

    private void end(Tape tape, Posted posted, boolean cancels) {
        inFlight.remove(posted);
        if (cancels && posted.kind() == Kind.RECEIVE && !posted.cancelled()) {
            tape.call(Kind.CANCEL, posted.endpoint().number(), it -> it.context = posted.context());
            inFlight.add(new Posted(posted.endpoint(), posted.context(), posted.kind(), posted.tagged(), true));
        } else {
            tape.completeOn(
                    posted.endpoint().cq(), posted.context(), posted.cancelled() ? Errno.ECANCELED.result() : 0);
        }
    }

    private static <T> T pick(List<T> choices, SplittableRandom random) {
        return choices.get(random.nextInt(choices.size()));
    }
}
