package epsim.scenarios.internal.interpreter.objects;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalLong;

/**
 * The messages that peers have sent to an endpoint, against those that it has received. It only explains a hang and
 * changes no run, so it is not tracked.
 */
public final class Arrivals {
    private final List<Message> sent = new ArrayList<>(0);
    private final List<OptionalLong> receivedTags = new ArrayList<>(0);

    private record Message(ScenarioPeer sender, OptionalLong tag) {}

    public void sent(ScenarioPeer sender, OptionalLong tag) {
        sent.add(new Message(sender, tag));
    }

    void received(OptionalLong tag) {
        receivedTags.add(tag);
    }

    /** Why a receive with this tag is still outstanding, as words that follow "a receive". */
    String whyMissing(OptionalLong tag) {
        List<Message> matching =
                sent.stream().filter(message -> message.tag().equals(tag)).toList();
        if (matching.size() <= Collections.frequency(receivedTags, tag)) {
            return "for which no peer has sent a message";
        }
        return matching.stream().anyMatch(message -> message.sender().hasEverDied())
                ? "whose sender has died"
                : "whose message was sent";
    }
}
