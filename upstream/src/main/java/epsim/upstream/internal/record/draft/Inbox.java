package epsim.upstream.internal.record.draft;

import epsim.scenarios.internal.language.Steps;
import epsim.upstream.internal.record.history.Operation;
import epsim.upstream.internal.record.history.Thing;
import java.util.OptionalLong;

/** The receives that compete for the same messages. */
record Inbox(Thing endpoint, OptionalLong tag) {
    static Inbox of(Operation receive, Draft post) {
        return new Inbox(receive.endpoint, Steps.tagOf(post.step));
    }
}
