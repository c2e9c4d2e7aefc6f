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
import epsim.models.internal.ucx.ucs.ErrorSignalHandler;
import java.time.Duration;
import java.util.Set;
import java.util.function.BooleanSupplier;

/** The process of UCX's {@code test_tag}: a sender and a receiver on one adapter, run with UCX_HANDLE_ERRORS=freeze. */
@Upstream(file = TestProcess.FILE)
final class TestProcess implements Model {
    static final String FILE = "test/gtest/uct/test_tag.cc";

    private static final String FIXTURE = "test/gtest/uct/uct_test.cc";
    private static final long LONGEST_SHORT = 220;
    private static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(10);

    private final Sim sim;
    private final Set<UctFix> fixes;
    private final TagMatchingDevice device;
    private final Mlx5Driver driver;
    private final TagInterface receiver;
    private final MortalProcess process;

    TestProcess(Sim sim, TagMatchingDevice.Assumption assumption, int listSize, Set<UctFix> fixes) {
        this.sim = sim;
        this.fixes = fixes;
        device = new TagMatchingDevice(sim, assumption);
        driver = new Mlx5Driver(sim, assumption == TagMatchingDevice.Assumption.STALLED);
        receiver = new TagInterface(sim, device, listSize, new TestCallbacks(sim));
        Signals signals = new Signals(sim);
        process = new MortalProcess(sim, signals);
        Runnable abortTest = () -> {
            sim.note(() -> "the user kills the frozen test");
            throw signals.kill(Signal.SIGKILL);
        };
        new ErrorSignalHandler(sim, signals, new Mappings(sim), ErrorSignalHandler.Mode.FREEZE, Set.of(), abortTest)
                .debugInit();
    }

    @Override
    public int perform(String step, StepContext context) {
        return process.run(() -> testTagExpected(step, context)).orElse(StatusCodes.OK);
    }

    /** Each step is a line of the test's body. */
    @Upstream("test_tag::test_tag_expected")
    private int testTagExpected(String step, StepContext context) {
        return switch (step) {
            case "prepare-receive" -> prepare(context);
            case "post-receive" -> tagPost(receive(context));
            case "cancel-receive" -> receiver.tagRecvCancel(receive(context).address(), context.flag("force"));
            case "progress" -> {
                shortProgressLoop(sim.timer(context.duration("time"))::expired);
                yield StatusCodes.OK;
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

    private static RecvCtx receive(StepContext context) {
        return context.object("receive", RecvCtx.class);
    }

    private int prepare(StepContext context) {
        long mask = context.has("mask") ? context.number("mask") : -1;
        context.define(
                "name",
                RecvCtx.prepare(
                        sim.heap(), context.fullName("name"), context.number("tag"), mask, context.number("size")));
        return StatusCodes.OK;
    }

    @Upstream("test_tag::tag_post")
    private int tagPost(RecvCtx receive) {
        int status = receiver.tagRecv(
                receive.address(),
                receive.get(RecvCtx.TAG),
                receive.get(RecvCtx.TMASK),
                receive.get(RecvCtx.MBUF),
                receive.get(RecvCtx.LENGTH));
        if (fixes.contains(UctFix.WAIT_FOR_APPEND) && status == StatusCodes.OK) {
            sim.check(
                    waitForFlag(() -> !receiver.hasPendingCommands(), DEFAULT_TIMEOUT), "the APPEND completes in 10 s");
        }
        return status;
    }

    /** The test offers the receive's address as immediate data, but the short call has no parameter for it. */
    private int send(RecvCtx receive, StepContext context) {
        boolean isShort = context.word("protocol").equals("short");
        long length = receive.get(RecvCtx.LENGTH);
        if (isShort && length > LONGEST_SHORT) {
            return StatusCodes.INVALID_PARAM;
        }
        long tag = context.has("tag") ? context.number("tag") : receive.get(RecvCtx.TAG);
        device.send(new TagMatchingDevice.Message(tag, length, isShort ? 0 : receive.address()));
        return StatusCodes.OK;
    }

    private int expect(RecvCtx receive, String ending, Duration timeout) {
        Field flag = ending.equals("unexpected") ? RecvCtx.UNEXP : RecvCtx.COMP;
        boolean inTime = waitForFlag(() -> receive.has(flag), timeout);
        checkRxCompletion(receive, ending);
        return inTime ? StatusCodes.OK : StatusCodes.TIMED_OUT;
    }

    @Upstream("test_tag::check_rx_completion")
    private void checkRxCompletion(RecvCtx receive, String ending) {
        boolean unexpected = ending.equals("unexpected");
        sim.check(
                receive.has(RecvCtx.CONSUMED) == ending.equals("matched")
                        && receive.has(RecvCtx.COMP) != unexpected
                        && receive.has(RecvCtx.UNEXP) == unexpected
                        && receive.get(RecvCtx.STATUS)
                                == (ending.equals("cancelled") ? StatusCodes.CANCELED : StatusCodes.OK),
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
            progress();
        }
    }

    @Upstream(value = "uct_test::progress", file = FIXTURE)
    private void progress() {
        entityProgress();
    }

    @Upstream(value = "uct_test::entity::progress", file = FIXTURE)
    private void entityProgress() {
        receiver.workerProgress();
    }
}
