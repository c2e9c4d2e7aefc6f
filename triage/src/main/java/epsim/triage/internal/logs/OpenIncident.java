package epsim.triage.internal.logs;

import static java.util.Objects.requireNonNull;

import epsim.triage.internal.logs.LoggedStack.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** An incident that may still get stacks. */
final class OpenIncident {
    private static final int MAX_STACKS = 8;

    /** A heading waits this long for its stack: a debugger can load many libraries in between. */
    private static final int HEADING_LINES = 300;

    private final List<OpenStack> stacks = new ArrayList<>();
    private LogAuthor author;
    private Optional<Symptom> symptom;
    private @Nullable Role awaited = Role.FAILURE;
    private long headingLine;

    OpenIncident(Passage passage, Optional<Symptom> symptom) {
        this.symptom = symptom;
        author = passage.author();
        headingLine = passage.line();
    }

    boolean mayBeFrom(LogAuthor other) {
        return author.mayBe(other);
    }

    Optional<Symptom> symptom() {
        return symptom;
    }

    /** Whether a heading has announced a stack that has not come yet. */
    boolean awaitsStack(long line) {
        return awaited != null && line - headingLine <= HEADING_LINES;
    }

    boolean awaitsFirstStack(long line) {
        return stacks.isEmpty() && awaitsStack(line);
    }

    boolean hasRoom() {
        return stacks.size() < MAX_STACKS;
    }

    /** Of several messages about one failure the first says most, as glibc's does before the signal. */
    void describe(Symptom other) {
        if (symptom.map(Symptom::family).filter(other.family()::equals).isEmpty()) {
            symptom = Optional.of(other);
        }
    }

    void await(Role role, long line) {
        awaited = role;
        headingLine = line;
    }

    void startStack(Passage passage, PrintedFrame frame) {
        stacks.add(new OpenStack(requireNonNull(awaited), passage.line(), frame));
        author = author.completedBy(passage.author());
        awaited = null;
    }

    /** The stack that further frames would go to. */
    Optional<OpenStack> current() {
        return stacks.isEmpty() ? Optional.empty() : Optional.of(stacks.get(stacks.size() - 1));
    }

    boolean endsWith(Predicate<OpenStack> test) {
        return current().filter(test).isPresent();
    }

    void extend(Passage passage, PrintedFrame frame) {
        current().orElseThrow().add(passage.line(), frame);
        author = author.completedBy(passage.author());
    }

    Optional<Incident> close() {
        List<LoggedStack> closed =
                stacks.stream().flatMap(stack -> stack.close().stream()).toList();
        return closed.isEmpty() ? Optional.empty() : Optional.of(new Incident(symptom, closed, 1));
    }
}
