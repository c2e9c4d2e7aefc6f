package epsim.scenarios.internal.language;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.formats.internal.text.Words;
import epsim.models.fabric.Domain;
import java.util.List;
import java.util.OptionalLong;

/** The {@link Line} of each step that holds no others. */
final class StepLines {
    private StepLines() {}

    static Line of(Step step) {
        if (step instanceof Step.Expecting expecting) {
            List<String> results =
                    expecting.result().allowed().stream().map(Result::spell).toList();
            return of(expecting.call()).with("result", results.isEmpty() ? "any" : results);
        } else if (step instanceof Call call) {
            return call(call);
        } else if (step instanceof Fault fault) {
            return fault(fault);
        } else if (step instanceof Step.Allocate allocate) {
            return Line.of("buffer", "name", allocate.name()).with("size", Values.spellSize(allocate.size()));
        } else if (step instanceof Step.Free free) {
            return Line.of("free", "memory", free.memory());
        } else if (step instanceof Step.Poll poll) {
            return poll(poll);
        } else if (step instanceof Step.PeerSend send) {
            return transfer(Line.of("send", "to", send.to()), send.size(), send.count(), send.tag());
        } else if (step instanceof Step.NewMutex mutex) {
            return Line.of("mutex", "name", mutex.name());
        } else if (step instanceof Step.Signal signal) {
            return Line.of("signal", "name", signal.name());
        }
        return Line.of("sleep", "time", ((Step.Sleep) step).time());
    }

    private static Line fault(Fault fault) {
        if (fault instanceof Fault.PeerDies dies) {
            return Line.of("peer-dies", "peer", dies.peer());
        } else if (fault instanceof Fault.PeerRestarts restarts) {
            return Line.of("peer-restarts", "peer", restarts.peer());
        }
        Fault.Point point = (Fault.Point) fault;
        return point.times() == 1 ? new Line(point.name()) : Line.of(point.name(), "times", point.times());
    }

    private static Line call(Call call) {
        if (call instanceof Call.Post post) {
            return post(post);
        } else if (call instanceof Call.Enable enable) {
            return Line.of("enable", "endpoint", enable.endpoint());
        } else if (call instanceof Call.Close close) {
            return Line.of("close", "object", close.object()).unlessDefault("retry", close.retry(), false);
        } else if (call instanceof Call.InsertAddress insert) {
            return Line.of("insert-address", "av", insert.av()).with("peer", insert.peer());
        } else if (call instanceof Call.RemoveAddress remove) {
            return Line.of("remove-address", "av", remove.av()).with("peer", remove.peer());
        } else if (call instanceof Call.Connect connect) {
            return Line.of("connect", "endpoint", connect.endpoint())
                    .with("to", connect.peer())
                    .unlessDefault("wait", connect.await(), true);
        } else if (call instanceof Call.Shutdown shutdown) {
            return Line.of("shutdown", "endpoint", shutdown.endpoint());
        } else if (call instanceof Call.Cancel cancel) {
            return Line.of("cancel", "operation", cancel.operation());
        } else if (call instanceof Call.Wait wait) {
            return Line.of("wait", "for", wait.target()).unlessDefault("poll", wait.poll(), true);
        } else if (call instanceof Call.SignalCq signal) {
            return Line.of("cq-signal", "cq", signal.cq());
        } else if (call instanceof Call.Own own) {
            Line line = new Line(own.step());
            own.arguments().forEach(line::with);
            return line;
        }
        return open(call);
    }

    private static Line open(Call call) {
        if (call instanceof Call.OpenDomain open) {
            Domain.Attributes given = open.attributes();
            Domain.Attributes standard = Call.OpenDomain.DEFAULTS;
            return Line.of("domain", "name", open.name())
                    .unlessDefault("threading", given.threading(), standard.threading())
                    .unlessDefault("progress", given.progress(), standard.progress())
                    .unlessDefault("resource-management", given.resourceManagement(), standard.resourceManagement())
                    .unlessDefault("source-addresses", given.sourceAddresses(), standard.sourceAddresses());
        } else if (call instanceof Call.OpenCq open) {
            return inDomain("cq", open.name(), open.domain()).unlessDefault("wait-object", open.waitObject(), false);
        } else if (call instanceof Call.OpenAv open) {
            return inDomain("av", open.name(), open.domain());
        } else if (call instanceof Call.OpenEq open) {
            return Line.of("eq", "name", open.name());
        } else if (call instanceof Call.RegisterMemory register) {
            return inDomain("mr", register.name(), register.domain()).with("buffer", register.buffer());
        }
        return endpoint((Call.OpenEndpoint) call);
    }

    private static Line endpoint(Call.OpenEndpoint open) {
        Line line = inDomain("endpoint", open.name(), open.domain());
        if (open.txCq().equals(open.rxCq())) {
            line.with("cq", open.txCq());
        } else {
            line.with("tx-cq", open.txCq()).with("rx-cq", open.rxCq());
        }
        return line.with("av", open.av())
                .with("eq", open.eq())
                .with("type", open.type())
                .unlessDefault("enable", open.enable(), true);
    }

    private static Line inDomain(String keyword, String name, Name domain) {
        return Line.of(keyword, "name", name).with("domain", domain);
    }

    private static Line post(Call.Post post) {
        boolean vectored = post.verb() == Call.Verb.SEND_VECTOR;
        Line line = Line.of(Words.keyword(vectored ? Call.Verb.SEND : post.verb()), "endpoint", post.endpoint())
                .with(post.verb().fillsBuffer() ? "from" : "to", post.peer());
        transfer(line, post.size(), post.count(), post.tag()).unlessDefault("vectored", vectored, false);
        if (post.verb() == Call.Verb.MULTI_RECEIVE) {
            size(line, "min-free", post.minFree(), FabricSteps.DEFAULT_MIN_FREE);
        }
        return line.with("buffer", post.buffer()).with("name", post.name());
    }

    private static Line transfer(Line line, long size, int count, OptionalLong tag) {
        return size(line, "size", size, Call.Post.DEFAULT_SIZE)
                .unlessDefault("count", count, 1)
                .with("tag", tag);
    }

    @CanIgnoreReturnValue
    private static Line size(Line line, String key, long bytes, long standard) {
        return bytes == standard ? line : line.with(key, Values.spellSize(bytes));
    }

    private static Line poll(Step.Poll poll) {
        return (poll.cqs().isEmpty() ? new Line("poll") : Line.of("poll", "cq", poll.cqs()))
                .with("eq", poll.eqs())
                .with("until", poll.until())
                .unlessDefault("batch", poll.batch(), Step.Poll.DEFAULT_BATCH)
                .unlessDefault("blocking", poll.blocking(), false)
                .with("timeout", poll.timeout())
                .with("mutex", poll.mutex());
    }
}
