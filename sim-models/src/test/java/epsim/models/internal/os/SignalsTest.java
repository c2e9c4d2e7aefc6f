package epsim.models.internal.os;

import static org.assertj.core.api.Assertions.assertThat;

import epsim.core.Field;
import epsim.core.Finding;
import epsim.core.Frame;
import epsim.core.Options;
import epsim.core.Outcome;
import epsim.core.Program;
import epsim.core.Sim;
import epsim.core.Simulator;
import epsim.core.Upstream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;

final class SignalsTest {
    private static final Field WORD = new Field("object", "word", 8, 8);

    private final List<String> log = new ArrayList<>();

    @Test
    void anUnhandledFaultIsTheUsualFinding() {
        Outcome outcome = run((sim, signals) -> firstFault(sim));

        assertThat(functions(outcome)).containsExactly("first_fault");
    }

    @Test
    void aSignalRaisedInItsOwnHandlerWaitsUntilTheHandlerReturns() {
        Outcome outcome = run((sim, signals) -> {
            handle(signals, (signal, address) -> {
                handle(signals, (again, none) -> {
                    log.add("second handler, " + none);
                    signals.setAction(signal, new SignalAction.Default());
                });
                signals.raise(signal);
                log.add("first handler, " + address);
            });
            firstFault(sim);
        });

        assertThat(log).containsExactly("first handler, OptionalLong[8]", "second handler, OptionalLong.empty");
        assertThat(functions(outcome)).containsExactly("first_fault");
    }

    @Test
    void aFaultInsideTheHandlerIsFatalAndShowsTheFirstBeneathIt() {
        Outcome outcome = run((sim, signals) -> {
            handle(signals, (signal, address) -> secondFault(sim));
            firstFault(sim);
        });

        assertThat(functions(outcome)).containsExactly("second_fault", "<signal handler called>", "first_fault");
    }

    @Test
    void aHandlerThatOnlyReturnsMakesTheFaultRepeatForEver() {
        Outcome outcome = run((sim, signals) -> {
            handle(signals, (signal, address) -> {});
            firstFault(sim);
        });

        assertThat(outcome.findings()).extracting(Finding::kind).containsExactly(Finding.Kind.SPIN);
    }

    @Test
    void aSignalIsBlockedOnlyInTheThreadThatHandlesIt() {
        Outcome outcome = run((sim, signals) -> {
            handle(signals, (signal, address) -> {
                log.add(sim.currentThread().name());
                if (log.size() == 1) {
                    sim.spawn("other", () -> signals.raise(signal)).join();
                }
            });
            signals.raise(Signal.SIGSEGV);
        });

        assertThat(log).hasSize(2).endsWith("other");
        assertThat(outcome.isClean()).isTrue();
    }

    @Test
    void aRaisedSignalWithTheDefaultActionEndsTheRunWithoutAFinding() {
        Outcome outcome = run((sim, signals) -> signals.raise(Signal.SIGABRT));

        assertThat(outcome.findings()).isEmpty();
        assertThat(outcome.exitReason()).contains("killed by SIGABRT");
    }

    @Upstream("first_fault")
    private static void firstFault(Sim sim) {
        sim.heap().write(0, WORD, 1);
    }

    @Upstream("second_fault")
    private static void secondFault(Sim sim) {
        sim.heap().write(0, WORD, 2);
    }

    private static void handle(Signals signals, SignalAction.Handler handler) {
        signals.setAction(Signal.SIGSEGV, handler);
    }

    private static List<String> functions(Outcome outcome) {
        assertThat(outcome.findings()).extracting(Finding::kind).containsExactly(Finding.Kind.NULL_DEREFERENCE);
        return outcome.findings().get(0).stack().stream().map(Frame::function).toList();
    }

    private Outcome run(BiConsumer<Sim, Signals> body) {
        Program program = sim -> {
            log.clear();
            body.accept(sim, new Signals(sim));
        };
        return new Simulator(program, Options.defaults()).run(1);
    }
}
