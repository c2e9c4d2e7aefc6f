package epsim.upstream.internal.export;

import static epsim.upstream.internal.export.CText.call;
import static epsim.upstream.internal.export.CText.quote;

import epsim.models.fabric.Domain;
import epsim.models.fabric.Endpoint;
import epsim.models.fabric.Errno;
import epsim.scenarios.internal.language.Call;
import epsim.scenarios.internal.language.Fault;
import epsim.scenarios.internal.language.Result;
import epsim.scenarios.internal.language.Steps;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Writes the steps that have a result, each inside the check that the interpreter would make. */
final class Calls {
    private final Names names;
    private final DomainTypes domains;
    private final boolean faulty;

    Calls(Names names, DomainTypes domains) {
        this.names = names;
        this.domains = domains;
        faulty = !names.scenario().faults().isEmpty()
                || Steps.of(names.scenario()).stream().anyMatch(Fault.class::isInstance);
    }

    List<String> checked(Call step, Optional<Result> stated) {
        if (step instanceof Call.Close close) {
            String function = close.retry() ? "close_when_not_busy" : "close_object";
            return names.each(close.object()).stream()
                    .map(object -> check(call(function, object), stated.orElse(Result.OK)))
                    .toList();
        }
        boolean mayFail = faulty || step instanceof Call.Cancel || step instanceof Call.Wait;
        Result expected = stated.orElse(mayFail ? Result.ANY : Result.OK);
        return List.of(check(step instanceof Call.Post post ? post(post, expected) : expression(step), expected));
    }

    private static String check(String expression, Result expected) {
        if (expected.equals(Result.ANY)) {
            return expression + ";";
        }
        if (expected.equals(Result.OK)) {
            return call("MUST", expression) + ";";
        }
        String allowed = expected.allowed().stream().map(Calls::constant).collect(Collectors.joining(", "));
        return call("EXPECT", expression, allowed) + ";";
    }

    private static String constant(int result) {
        Errno error = Errno.of(result);
        if (result == Result.SUCCESS) {
            return "OK";
        }
        // Older headers lack the last of libfabric's own numbers.
        return error.result() != result || error == Errno.ENORX ? Integer.toString(result) : "-FI_" + error;
    }

    private String expression(Call step) {
        if (step instanceof Call.Wait wait) {
            return call(wait.poll() ? "wait_polling" : "wait_idly", names.list(List.of(wait.target())));
        } else if (step instanceof Call.Enable enable) {
            return call("enable_endpoint", names.one(enable.endpoint()));
        } else if (step instanceof Call.Cancel cancel) {
            return call("cancel", names.one(cancel.operation()));
        } else if (step instanceof Call.SignalCq signal) {
            return call("signal_cq", names.one(signal.cq()));
        } else if (step instanceof Call.InsertAddress insert) {
            return call("insert_address", names.one(insert.av()), Names.peer(insert.peer()));
        } else if (step instanceof Call.RemoveAddress remove) {
            return call("remove_address", names.one(remove.av()), Names.peer(remove.peer()));
        } else if (step instanceof Call.Connect connect) {
            String function = connect.await() ? "connect_to" : "start_connecting";
            return call(function, names.one(connect.endpoint()), Names.peer(connect.peer()));
        } else if (step instanceof Call.Shutdown shutdown) {
            return call("shut_down", names.one(shutdown.endpoint()));
        }
        return opening(step);
    }

    private String opening(Call step) {
        if (step instanceof Call.OpenDomain open) {
            return domain(open);
        } else if (step instanceof Call.OpenCq open) {
            String waitObject = open.waitObject() ? "FI_WAIT_UNSPEC" : "FI_WAIT_NONE";
            return call("open_cq", quote(open.name()), names.one(open.domain()), waitObject);
        } else if (step instanceof Call.OpenAv open) {
            return call("open_av", quote(open.name()), names.one(open.domain()));
        } else if (step instanceof Call.OpenEq open) {
            return call("open_eq", quote(open.name()));
        } else if (step instanceof Call.OpenEndpoint open) {
            return endpoint(open);
        }
        Call.RegisterMemory region = (Call.RegisterMemory) step;
        return call("register_memory", quote(region.name()), names.one(region.domain()), names.one(region.buffer()));
    }

    private String domain(Call.OpenDomain open) {
        Domain.Attributes wanted = open.attributes();
        return new CText.Fields()
                .set("name", quote(open.name()))
                .set("type", domains.of(names.scope(), open.name()))
                .set("threading", "FI_THREAD_" + wanted.threading())
                .set("progress", wanted.progress())
                .flag("no_resource_management", !wanted.resourceManagement())
                .flag("source_addresses", wanted.sourceAddresses())
                .passedTo("open_domain");
    }

    private String endpoint(Call.OpenEndpoint open) {
        return new CText.Fields()
                .set("name", quote(open.name()))
                .set("domain", names.one(open.domain()))
                .optional("tx_cq", names.one(open.txCq()))
                .optional("rx_cq", names.one(open.rxCq()))
                .optional("av", names.one(open.av()))
                .optional("eq", names.one(open.eq()))
                .flag("connects_by_step", open.type().equals(Optional.of(Endpoint.Type.MSG)))
                .flag("disabled", !open.enable())
                .passedTo("open_endpoint");
    }

    private String post(Call.Post post, Result expected) {
        return new CText.Fields()
                .set("verb", post.verb())
                .optional("name", post.name().map(CText::quote))
                .set("endpoint", names.one(post.endpoint()))
                .optional("peer", post.peer().map(Names::peer))
                .messages(post.size(), post.count(), post.tag())
                .optional("buffer", names.one(post.buffer()))
                .when(post.verb() == Call.Verb.MULTI_RECEIVE, "min_free", CText.size(post.minFree()))
                .flag("no_retry", expected.allowed().contains(Errno.EAGAIN.result()))
                .passedTo("post");
    }
}
