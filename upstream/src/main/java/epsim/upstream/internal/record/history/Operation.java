package epsim.upstream.internal.record.history;

import epsim.models.fabric.Errno;
import epsim.scenarios.internal.language.Key;
import epsim.scenarios.internal.language.Keys;
import epsim.scenarios.internal.language.Name;
import epsim.upstream.internal.record.log.Entry;
import epsim.upstream.internal.record.log.Flag;
import epsim.upstream.internal.record.log.Kind;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A post that the library took, and what became of it. */
public final class Operation implements Named {
    public final Entry post;
    public final Thing endpoint;

    /** Null for a receive from anyone, and on a connected endpoint. */
    public final @Nullable Peer peer;

    /** For a claim, the peek that set its message aside. */
    public final @Nullable Operation peek;

    @Nullable
    Entry completion;

    @Nullable
    Entry cancel;

    @Nullable
    Entry successor;

    @Nullable
    Peer source;

    boolean counted;

    Operation(Entry post, Thing endpoint, @Nullable Peer peer, @Nullable Operation peek) {
        this.post = post;
        this.endpoint = endpoint;
        this.peer = peer;
        this.peek = peek;
    }

    /** The one that ended it, if the program read that. */
    public Optional<Entry> completion() {
        return Optional.ofNullable(completion);
    }

    public Optional<Entry> cancel() {
        return Optional.ofNullable(cancel);
    }

    /** The next post with its context, which the program may make only once it knows that this one has ended. */
    public Optional<Entry> successor() {
        return Optional.ofNullable(successor);
    }

    /** Who sent what it received, if the program was told or had said. */
    public Optional<Peer> source() {
        return Optional.ofNullable(source == null ? peer : source);
    }

    /** Whether the program saw a counter that had counted it. */
    public boolean wasCounted() {
        return counted;
    }

    public boolean receives() {
        return post.kind() == Kind.RECEIVE;
    }

    public boolean injects() {
        return post.has(Flag.INJECT) && completion == null && cancel == null;
    }

    /** Whether it took a message while its endpoint was open. A claim takes that of its peek. */
    public boolean tookMessage() {
        if (!receives() || peek != null || post.has(Flag.MULTI_RECEIVE)) {
            return false;
        }
        if (completion == null) {
            return counted;
        }
        boolean takes = !post.has(Flag.PEEK) || post.has(Flag.CLAIM) || post.has(Flag.DISCARD);
        return takes
                && completion.end() < endpoint.closeTime()
                && (completion.result() == 0 || completion.result() == Errno.ETRUNC.result());
    }

    /** Whether it ended with an error that the program had not asked for. */
    public boolean failed() {
        return completion != null
                && completion.result() < 0
                && !(cancel != null && completion.result() == Errno.ECANCELED.result())
                && !post.has(Flag.PEEK);
    }

    /** The key that binds the counter which counts it. */
    public Key<Name> counterKey() {
        return receives() ? Keys.RECEIVE_COUNTER : post.kind() == Kind.SEND ? Keys.SEND_COUNTER : Keys.RMA_COUNTER;
    }

    /** The tag of its message. A receive may have ignored a part of it. */
    public long tag() {
        return receives() && completion != null && completion.has(Flag.TAGGED) ? completion.value() : post.value();
    }

    @Override
    public String stem() {
        if (post.has(Flag.PEEK)) {
            return post.has(Flag.CLAIM) && tookMessage() ? "claimed" : "peeked";
        }
        return switch (post.kind()) {
            case SEND -> "tx";
            case WRITE -> "wr";
            case READ -> "rd";
            default -> post.has(Flag.MULTI_RECEIVE) ? "multi" : "rx";
        };
    }
}
