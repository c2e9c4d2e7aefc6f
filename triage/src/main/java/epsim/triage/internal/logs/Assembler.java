package epsim.triage.internal.logs;

import epsim.triage.internal.logs.LoggedStack.Role;
import epsim.triage.internal.logs.PrintedFrame.Style;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Sorts headings and frames into incidents. Several are open at once, because the ranks of a job write at once. */
final class Assembler {
    private static final int MAX_OPEN = 512;

    /** Most recently written first. */
    private final Deque<OpenIncident> open = new ArrayDeque<>();

    private final Consumer<Incident> sink;

    /** Typed names are kept apart, so that a stray word between a heading and its frames takes nothing from them. */
    private @Nullable OpenIncident names;

    Assembler(Consumer<Incident> sink) {
        this.sink = sink;
    }

    void heading(Passage passage, Heading heading) {
        Optional<OpenIncident> latest = latest(passage, incident -> true);
        Optional<OpenIncident> waiting = latest.filter(incident -> incident.awaitsFirstStack(passage.line()));
        if (heading instanceof Heading.Failure failure) {
            waiting.orElseGet(() -> begin(passage, Optional.empty())).describe(failure.symptom());
        } else if (heading instanceof Heading.Part part) {
            boolean mayBeFirst = part.role() == Role.FAILURE || part.role() == Role.RELATED;
            if (waiting.isEmpty() || !mayBeFirst) {
                latest.filter(incident -> part.role() != Role.FAILURE && incident.hasRoom())
                        .orElseGet(() -> begin(passage, Optional.empty()))
                        .await(part.role(), passage.line());
            }
        } else {
            begin(passage, Optional.empty());
        }
    }

    void frame(Passage passage, PrintedFrame frame) {
        if (frame.style() == Style.BARE_NAMES) {
            name(passage, frame);
            return;
        }
        Optional<OpenIncident> continued = frame.number() == 0 ? Optional.empty() : continuedBy(passage, frame);
        if (continued.isPresent()) {
            continued.get().extend(passage, frame);
            open.remove(continued.get());
            open.addFirst(continued.get());
            return;
        }
        Optional<Symptom> inherited = latest(
                        passage, incident -> incident.current().isPresent())
                .filter(incident -> incident.current().orElseThrow().noteIfPrintedAgain(frame))
                .flatMap(OpenIncident::symptom);
        latest(passage, incident -> true)
                .filter(incident -> incident.awaitsStack(passage.line()))
                .orElseGet(() -> begin(passage, inherited))
                .startStack(passage, frame);
    }

    void finish() {
        closeNames();
        while (!open.isEmpty()) {
            open.removeLast().close().ifPresent(sink);
        }
    }

    private Optional<OpenIncident> continuedBy(Passage passage, PrintedFrame frame) {
        long line = passage.line();
        Optional<OpenIncident> latest =
                latest(passage, incident -> true).filter(incident -> !incident.awaitsStack(line));
        Predicate<OpenIncident> next = incident -> incident.endsWith(stack -> stack.isFollowedBy(line, frame));
        // An earlier incident goes on only if it is still being written, by a process that has no prefix.
        return latest.filter(next)
                .or(() -> latest(passage, next.and(incident -> incident.endsWith(stack -> stack.isNear(line)))))
                .or(() -> latest.filter(incident -> incident.endsWith(stack -> stack.mayTake(line, frame))));
    }

    private void name(Passage passage, PrintedFrame frame) {
        if (names != null && names.current().orElseThrow().mayTake(passage.line(), frame)) {
            names.extend(passage, frame);
            return;
        }
        closeNames();
        names = new OpenIncident(passage, Optional.empty());
        names.startStack(passage, frame);
    }

    private void closeNames() {
        if (names != null) {
            names.close().ifPresent(sink);
        }
    }

    private Optional<OpenIncident> latest(Passage passage, Predicate<OpenIncident> fits) {
        for (OpenIncident incident : open) {
            if (incident.mayBeFrom(passage.author()) && fits.test(incident)) {
                return Optional.of(incident);
            }
        }
        return Optional.empty();
    }

    private OpenIncident begin(Passage passage, Optional<Symptom> symptom) {
        if (open.size() == MAX_OPEN) {
            open.removeLast().close().ifPresent(sink);
        }
        OpenIncident incident = new OpenIncident(passage, symptom);
        open.addFirst(incident);
        return incident;
    }
}
