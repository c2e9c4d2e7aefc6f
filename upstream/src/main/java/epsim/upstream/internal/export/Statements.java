package epsim.upstream.internal.export;

import static epsim.upstream.internal.export.CText.block;
import static epsim.upstream.internal.export.CText.call;
import static epsim.upstream.internal.export.CText.quote;

import epsim.scenarios.internal.language.Call;
import epsim.scenarios.internal.language.Fault;
import epsim.scenarios.internal.language.Name;
import epsim.scenarios.internal.language.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Writes one thread's steps as lines of C. */
final class Statements {
    private final Names names;
    private final Calls calls;

    Statements(Names names, DomainTypes domains) {
        this.names = names;
        calls = new Calls(names, domains);
    }

    List<String> of(List<Step> steps) {
        return steps.stream().flatMap(step -> of(step).stream()).toList();
    }

    private List<String> of(Step step) {
        if (step instanceof Step.Expecting expecting) {
            return calls.checked(expecting.call(), Optional.of(expecting.result()));
        } else if (step instanceof Call call) {
            return calls.checked(call, Optional.empty());
        } else if (step instanceof Step.Block block) {
            return nested(block);
        } else if (step instanceof Fault.Point point) {
            return List.of("/* Not injected: " + point.name() + ". */");
        } else if (step instanceof Step.PeerSend send) {
            return names.each(send.to()).stream()
                    .map(endpoint -> new CText.Fields()
                                    .set("to", endpoint)
                                    .messages(send.size(), send.count(), send.tag())
                                    .passedTo("peer_sends")
                            + ";")
                    .toList();
        }
        return List.of(plain(step) + ";");
    }

    private String plain(Step step) {
        if (step instanceof Step.Poll poll) {
            return poll(poll);
        } else if (step instanceof Step.Allocate buffer) {
            return call("allocate_buffer", quote(buffer.name()), CText.size(buffer.size()));
        } else if (step instanceof Step.Free free) {
            return call("free_memory", names.one(free.memory()));
        } else if (step instanceof Step.NewMutex mutex) {
            return call("new_mutex", quote(mutex.name()));
        } else if (step instanceof Step.Signal signal) {
            return call("raise_signal", quote(signal.name()));
        } else if (step instanceof Fault.PeerDies dies) {
            return call("peer_dies", Names.peer(dies.peer()));
        } else if (step instanceof Fault.PeerRestarts restarts) {
            return call("peer_restarts", Names.peer(restarts.peer()));
        }
        return call("sleep_us", Long.toString(TimeUnit.MICROSECONDS.convert(((Step.Sleep) step).time())));
    }

    private String poll(Step.Poll poll) {
        List<Name> queues =
                Stream.concat(poll.cqs().stream(), poll.eqs().stream()).toList();
        // libfabric counts in milliseconds, and a shorter timeout must still block.
        String timeout = poll.timeout()
                .map(time -> Long.toString(time.plusMillis(1).minusNanos(1).toMillis()))
                .orElse("FOREVER");
        return new CText.Fields()
                .set("queues", names.list(queues))
                .when(!poll.until().isEmpty(), "until", names.list(poll.until()))
                .when(poll.batch() != Step.Poll.DEFAULT_BATCH, "batch", poll.batch())
                .flag("blocking", poll.blocking())
                .when(poll.blocking(), "timeout_ms", timeout)
                .optional("mutex", names.one(poll.mutex()))
                .passedTo("poll_queues");
    }

    private List<String> nested(Step.Block step) {
        if (step instanceof Step.Repeat repeat) {
            List<String> body = new ArrayList<>(of(repeat.steps()));
            repeat.untilError().ifPresent(endpoint -> body.addAll(List.of(ifError(endpoint), "\tbreak;")));
            return block("for (int i = 0; i < " + repeat.times() + "; i++)", body);
        } else if (step instanceof Step.IfError branch) {
            return block(ifError(branch.endpoint()), of(branch.steps()));
        } else if (step instanceof Step.Lock lock) {
            return block(call("WITH_LOCK", names.one(lock.mutex())), of(lock.steps()));
        } else if (step instanceof Step.Maybe maybe) {
            return block("if (random_below(2))", of(maybe.steps()));
        }
        List<String> lines = new ArrayList<>();
        lines.add("switch (random_below(" + step.bodies().size() + ")) {");
        for (int branch = 0; branch < step.bodies().size(); branch++) {
            lines.add("case " + branch + ":");
            lines.addAll(CText.indent(of(step.bodies().get(branch))));
            lines.add("\tbreak;");
        }
        lines.add("}");
        return lines;
    }

    private String ifError(Name endpoint) {
        return "if (" + call("had_error", names.one(endpoint)) + ")";
    }
}
