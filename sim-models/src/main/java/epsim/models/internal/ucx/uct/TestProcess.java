package epsim.models.internal.ucx.uct;

import epsim.core.Field;
import epsim.core.Loop;
import epsim.core.Sim;
import epsim.core.Timer;
import epsim.core.Upstream;
import epsim.models.Model;
import epsim.models.StepContext;
import epsim.models.internal.os.Mappings;
import epsim.models.internal.os.MortalProcess;
import epsim.models.internal.os.Signal;
import epsim.models.internal.os.Signals;
import epsim.models.internal.ucx.ucs.ErrorHandler;
import java.time.Duration;
import java.util.function.BooleanSupplier;

/** The process of UCX's {@code test_tag}: a sender and a receiver on one adapter, run with UCX_HANDLE_ERRORS=freeze. */
@Upstream(file = TestProcess.FILE)
final class TestProcess implements Model {
    static final String FILE = "test/gtest/uct/test_tag.cc";

    private static final String FIXTURE = "test/gtest/uct/uct_test.cc";
    private static final long LONGEST_SHORT = 220;
    private static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(10);

    private final Sim sim;
    private final boolean waitsForAppend;
    private final Device device;
    private final Driver driver;
    private final TagInterface receiver;
    private final MortalProcess process;

    TestProcess(Sim sim, Device.Assumption assumption, int listSize, boolean waitsForAppend) {
        this.sim = sim;
        this.waitsForAppend = waitsForAppend;
        device = new Device(sim, assumption);
        driver = new Driver(sim, assumption == Device.Assumption.STALLED);
        receiver = new TagInterface(sim, device, listSize, new TestCallbacks(sim));
        Signals signals = new Signals(sim);
        process = new MortalProcess(sim, signals);
        Runnable abortTest = () -> {
            sim.note(() -> "the user kills the frozen test");
            throw signals.kill(Signal.SIGKILL);
        };
        new ErrorHandler(sim, signals, new Mappings(sim), ErrorHandler.Mode.FREEZE, false, abortTest).install();
    }

    @Override
    public int perform(String step, StepContext context) {
        return process.run(() -> testBody(step, context)).orElse(Status.OK);
    }

    /** Each step is a line of the test's body. */
    @Upstream("test_tag::test_tag_expected")
    private int testBody(String step, StepContext context) {
        return switch (step) {
            case "prepare-receive" -> prepare(context);
            case "post-receive" -> post(receive(context));
            case "cancel-receive" -> receiver.cancel(receive(context).address(), context.flag("force"));
            case "progress" -> {
                shortProgressLoop(sim.timer(context.duration("time"))::expired);
                yield Status.OK;
            }
            case "send-eager" -> send(receive(context), context);
            case "expect-receive" -> expect(receive(context), context.word("as"), context.duration("timeout"));
            default -> throw new IllegalArgumentException(step);
        };
    }

    /** The same commands follow an orderly close and the death of the process. */
    @Override
    public void finish() {
        driver.destroyObjects();
    }

    private static Receive receive(StepContext context) {
        return context.object("receive", Receive.class);
    }

    private int prepare(StepContext context) {
        long mask = context.has("mask") ? context.number("mask") : -1;
        context.define(
                "name",
                Receive.prepare(
                        sim.heap(), context.fullName("name"), context.number("tag"), mask, context.number("size")));
        return Status.OK;
    }

    @Upstream("test_tag::tag_post")
    private int post(Receive receive) {
        int status = receiver.post(
                receive.address(),
                receive.get(Receive.TAG),
                receive.get(Receive.MASK),
                receive.get(Receive.BUFFER),
                receive.get(Receive.LENGTH));
        if (waitsForAppend && status == Status.OK) {
            sim.check(
                    waitForFlag(() -> !receiver.hasPendingCommands(), DEFAULT_TIMEOUT), "the APPEND completes in 10 s");
        }
        return status;
    }

    /** The test offers the receive's address as immediate data, but the short call has no parameter for it. */
    private int send(Receive receive, StepContext context) {
        boolean isShort = context.word("protocol").equals("short");
        long length = receive.get(Receive.LENGTH);
        if (isShort && length > LONGEST_SHORT) {
            return Status.INVALID_PARAM;
        }
        long tag = context.has("tag") ? context.number("tag") : receive.get(Receive.TAG);
        device.send(new Device.Message(tag, length, isShort ? 0 : receive.address()));
        return Status.OK;
    }

    private int expect(Receive receive, String ending, Duration timeout) {
        Field flag = ending.equals("unexpected") ? Receive.UNEXPECTED : Receive.COMPLETED;
        boolean inTime = waitForFlag(() -> receive.has(flag), timeout);
        checkCompletion(receive, ending);
        return inTime ? Status.OK : Status.TIMED_OUT;
    }

    @Upstream("test_tag::check_rx_completion")
    private void checkCompletion(Receive receive, String ending) {
        boolean unexpected = ending.equals("unexpected");
        sim.check(
                receive.has(Receive.CONSUMED) == ending.equals("matched")
                        && receive.has(Receive.COMPLETED) != unexpected
                        && receive.has(Receive.UNEXPECTED) == unexpected
                        && receive.get(Receive.STATUS) == (ending.equals("cancelled") ? Status.CANCELED : Status.OK),
                "the receive ends as " + ending);
    }

    /** Upstream looks at the flag once a millisecond. One long slice orders the same events, in far fewer laps. */
    @Upstream(value = "uct_test::wait_for_flag", file = "test/gtest/uct/uct_test.h")
    private boolean waitForFlag(BooleanSupplier flag, Duration timeout) {
        Timer deadline = sim.timer(timeout);
        shortProgressLoop(() -> flag.getAsBoolean() || deadline.expired());
        deadline.cancel();
        return flag.getAsBoolean();
    }

    @Upstream(value = "uct_test::short_progress_loop", file = FIXTURE)
    private void shortProgressLoop(BooleanSupplier done) {
        Loop loop = sim.pollingLoop();
        while (true) {
            loop.lap();
            process.leaveIfDead();
            if (done.getAsBoolean()) {
                return;
            }
            progressEntities();
        }
    }

    @Upstream(value = "uct_test::progress", file = FIXTURE)
    private void progressEntities() {
        progressReceiver();
    }

    @Upstream(value = "uct_test::entity::progress", file = FIXTURE)
    private void progressReceiver() {
        receiver.progressWorker();
    }
}
