package epsim.models.internal.ucx.uct;

import static java.util.Objects.requireNonNull;

import epsim.core.Cell;
import epsim.core.Channel;
import epsim.core.Sim;
import org.jspecify.annotations.Nullable;

/**
 * The receiving side of an adapter that matches tags. Commands keep their order, and so do messages, but nothing orders
 * one against the other: they travel on different queue pairs.
 */
final class TagMatchingDevice {
    /** When the device runs a command. The report's cause was never established, so a scenario names its assumption. */
    enum Assumption {
        PROMPT,
        SLOW,
        STALLED
    }

    /** A buffer on the tag list. {@code index} is its place in the host's table of entries. */
    record Tag(int index, long tag, long mask, long buffer, long length) {}

    record Message(long tag, long length, long immediate) {}

    /** An entry of the receive CQ, where the completions of commands and of messages are mixed. */
    sealed interface Completion {}

    record Appended(int index) implements Completion {}

    record Removed(int index) implements Completion {}

    record Consumed(int index) implements Completion {}

    record Expected(int index) implements Completion {}

    record ConsumedMessage(int index) implements Completion {}

    record Unexpected(Message message) implements Completion {}

    private record Command(String name, Runnable action, long softwareCount) {}

    private final Sim sim;
    private final Assumption assumption;
    private final Channel<Command> commands;
    private final Channel<Message> wire;
    private final Channel<Completion> completions;
    private final Channel<Tag> active;

    /** Tags that were appended while software had not seen every unexpected message, one of which may be theirs. */
    private final Channel<Tag> heldBack;

    private final Cell unexpectedCount;

    TagMatchingDevice(Sim sim, Assumption assumption) {
        this.sim = sim;
        this.assumption = assumption;
        commands = sim.channel();
        wire = sim.channel();
        completions = sim.channel();
        active = sim.channel();
        heldBack = sim.channel();
        unexpectedCount = sim.cell(0);
    }

    @Nullable
    Completion poll() {
        sim.preempt();
        return completions.poll();
    }

    void append(Tag tag, long softwareCount) {
        submit("APPEND", softwareCount, () -> {
            heldBack.add(tag);
            completions.add(new Appended(tag.index()));
        });
    }

    void remove(int index, boolean signalled, long softwareCount) {
        submit("REMOVE", softwareCount, () -> {
            active.removeIf(tag -> tag.index() == index);
            heldBack.removeIf(tag -> tag.index() == index);
            if (signalled) {
                completions.add(new Removed(index));
            }
        });
    }

    void synchronize(long softwareCount) {
        submit("NOP", softwareCount, () -> {});
    }

    void send(Message message) {
        wire.add(message);
        sim.postSymmetric("wire", () -> "a message arrives", () -> receive(requireNonNull(wire.poll())));
    }

    private void submit(String name, long softwareCount, Runnable action) {
        commands.add(new Command(name, action, softwareCount));
        switch (assumption) {
            case PROMPT -> runCommand();
            case SLOW -> sim.postSymmetric("commands", () -> "the device runs a command", this::runCommand);
            case STALLED -> sim.note(() -> "the device is stalled, so " + name + " stays in its queue");
        }
    }

    private void runCommand() {
        Command command = requireNonNull(commands.poll());
        sim.note(() -> command.name() + " is done");
        command.action().run();
        if (command.softwareCount() == unexpectedCount.get()) {
            for (Tag tag = heldBack.poll(); tag != null; tag = heldBack.poll()) {
                active.add(tag);
            }
        }
    }

    private void receive(Message message) {
        for (Tag tag : active.snapshot()) {
            if (tag.tag() == (message.tag() & tag.mask())) {
                match(tag, message);
                return;
            }
        }
        sim.note(() -> "no active entry matches tag " + message.tag() + ", so the message is unexpected");
        unexpectedCount.add(1);
        completions.add(new Unexpected(message));
    }

    private void match(Tag tag, Message message) {
        active.removeIf(tag::equals);
        sim.heap().fill(tag.buffer(), Math.min(tag.length(), message.length()), 1);
        if (sim.choose("completions of a match", 2) == 0) {
            completions.add(new ConsumedMessage(tag.index()));
        } else {
            completions.add(new Consumed(tag.index()));
            completions.add(new Expected(tag.index()));
        }
    }
}
