package epsim.upstream.internal.record.draft;

import java.util.OptionalLong;
import epsim.upstream.internal.record.history.Operation;
import epsim.upstream.internal.record.history.Thing;
import epsim.scenarios.internal.language.Steps;

/** The receives that compete for the same messages. */
record Inbox(Thing endpoint, OptionalLong tag) {
    static Inbox of(Operation receive, Draft post) {
        return new Inbox(receive.endpoint, Steps.tagOf(post.step));
    }
}
