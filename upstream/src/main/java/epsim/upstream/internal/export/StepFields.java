package epsim.upstream.internal.export;

import static epsim.upstream.internal.export.CText.quote;

import epsim.models.fabric.Errno;
import epsim.scenarios.internal.language.Key;
import epsim.scenarios.internal.language.Keys;
import epsim.scenarios.internal.language.Name;
import epsim.scenarios.internal.language.Step;
import epsim.scenarios.internal.language.Steps;
import epsim.scenarios.internal.language.Verb;
import epsim.upstream.internal.export.CText.Fields;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The keys of the steps that have many, as the fields of the runtime's structs. */
record StepFields(RuntimeNames names, boolean faulty) {
    Fields domain(Step step, DomainTypes domains) {
        return new Fields()
                .set("name", quote(step.name()))
                .set("type", domains.of(names.scope(), step.name()))
                .set("threading", "FI_THREAD_" + step.get(Keys.THREADING))
                .set("progress", step.get(Keys.PROGRESS))
                .flag("no_resource_management", !step.get(Keys.RESOURCE_MANAGEMENT))
                .flag("source_addresses", step.get(Keys.SOURCE_ADDRESSES));
    }

    /** Of a CQ or a counter. */
    Fields queue(Step step) {
        return inDomain(step)
                .flag("wait_object", step.get(Keys.WAIT_OBJECT))
                .optional("size", step.find(Keys.CQ_SIZE).map(String::valueOf));
    }

    Fields region(Step step) {
        return inDomain(step)
                .optional("buffer", name(step, Keys.REGISTERED))
                .optional("endpoint", name(step, Keys.REGION_ENDPOINT))
                .flag("remote", step.get(Keys.REMOTE));
    }

    Fields endpoint(Step step) {
        return inDomain(step)
                .optional("tx_cq", name(step, Keys.TX_CQ))
                .optional("rx_cq", name(step, Keys.RX_CQ))
                .optional("av", name(step, Keys.BOUND_AV))
                .optional("eq", name(step, Keys.BOUND_EQ))
                .optional("listener", name(step, Keys.REQUEST_OF))
                .optional("send_counter", name(step, Keys.SEND_COUNTER))
                .optional("receive_counter", name(step, Keys.RECEIVE_COUNTER))
                .optional("rma_counter", name(step, Keys.RMA_COUNTER))
                .optional("target_counter", name(step, Keys.TARGET_COUNTER))
                .flag("connects_by_step", Steps.opensMsgEndpoint(step))
                .flag("disabled", !step.get(Keys.ENABLED));
    }

    Fields post(Step step) {
        return transfer(
                        new Fields()
                                .set("verb", Verb.of(step))
                                .optional("name", step.find(Keys.OPERATION_NAME).map(CText::quote))
                                .optional("endpoint", name(step, Keys.ENDPOINT))
                                .optional("peer", Steps.peerOf(step).map(RuntimeNames::peer)),
                        step)
                .optional("min_free", step.find(Keys.MIN_FREE).map(CText::size))
                .optional("peek_flags", step.find(Keys.THEN).map(StepFields::peekFlags))
                .flag("no_retry", mayBeRefused(step));
    }

    Fields claim(Step step) {
        return transfer(new Fields().optional("name", name(step, Keys.CLAIMED)), step)
                .set("peek_flags", step.get(Keys.DISCARD) ? "FI_CLAIM | FI_DISCARD" : "FI_CLAIM")
                .flag("no_retry", mayBeRefused(step));
    }

    Fields peerPost(Step step, Verb verb, String endpoint) {
        return transfer(
                new Fields().set("verb", verb).set("endpoint", endpoint).optional("region", name(step, Keys.REGION)),
                step);
    }

    Fields poll(Step step) {
        List<Name> queues = Stream.of(Keys.CQS, Keys.EQS, Keys.COUNTERS)
                .flatMap(key -> step.all(key).stream())
                .toList();
        // libfabric counts in milliseconds, and a shorter timeout must still block.
        String timeout = step.find(Keys.TIMEOUT)
                .map(time -> Long.toString(time.plusMillis(1).minusNanos(1).toMillis()))
                .orElse("FOREVER");
        return new Fields()
                .set("queues", names.list(queues))
                .when(step.has(Keys.UNTIL), "until", names.list(step.all(Keys.UNTIL)))
                .optional("remote_writes", step.find(Keys.REMOTE_WRITES).map(String::valueOf))
                .when(step.has(Keys.BATCH), "batch", step.get(Keys.BATCH))
                .flag("blocking", step.get(Keys.BLOCKING))
                .when(step.get(Keys.BLOCKING), "timeout_ms", timeout)
                .optional("mutex", name(step, Keys.READ_MUTEX));
    }

    private Fields inDomain(Step step) {
        return new Fields().set("name", quote(step.name())).optional("domain", name(step, Keys.DOMAIN));
    }

    /** Adds the keys that the application's and the peers' transfers have in common. */
    private Fields transfer(Fields fields, Step step) {
        int count = step.find(Keys.COUNT).orElse(1);
        return fields.optional("size", step.find(Keys.SIZE).map(CText::size))
                .when(count != 1, "count", count)
                .flag("tagged", Steps.tagOf(step).isPresent())
                .when(Steps.tagOf(step).isPresent(), "tag", Steps.tagOf(step).orElse(0))
                .optional("buffer", name(step, Keys.BUFFER))
                .flag("inject", step.has(Keys.INJECT))
                .flag("data", step.has(Keys.DATA))
                .flag("delivery_complete", step.has(Keys.DELIVERY_COMPLETE));
    }

    private static String peekFlags(Keys.Found then) {
        return switch (then) {
            case LEAVE -> "FI_PEEK";
            case CLAIM -> "FI_PEEK | FI_CLAIM";
            case DISCARD -> "FI_PEEK | FI_DISCARD";
        };
    }

    private boolean mayBeRefused(Step step) {
        return step.expected(faulty).allowed().contains(Errno.EAGAIN.result());
    }

    private Optional<String> name(Step step, Key<Name> key) {
        return names.one(step.find(key));
    }
}
