package epsim.scenarios.internal.language;

import static epsim.scenarios.internal.language.Key.required;
import static epsim.scenarios.internal.language.StepSyntax.call;
import static epsim.scenarios.internal.language.StepSyntax.plain;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import epsim.core.Heap;
import epsim.models.OwnStep;
import epsim.models.Parameter;
import epsim.models.Provider;
import epsim.models.fabric.Fabric;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The steps and faults that a scenario for one provider may have. */
final class Vocabulary {
    static final String ONE_OF = "one-of";
    static final String MAYBE = "maybe";
    static final Parameter.Type NAME = new Parameter.Uses("object");
    static final Key NEW = required("name", new Parameter.Defines("object"), "What other steps call it.");

    private static final Key STEPS = Key.steps("steps", true, "The steps inside.");
    private static final List<Key> PEER = List.of(required("peer", NAME, "The peer."));
    private static final Parameter.Type TIMES = new Parameter.Count(1, Limits.REPEATS);

    private static final ImmutableList<StepSyntax> CONTROL = ImmutableList.of(
            new StepSyntax(
                    "repeat",
                    "Repeats steps.",
                    List.of(
                            required("times", TIMES, "How often, at most."),
                            Key.optional("until-error", NAME, "Stops once this endpoint has had an error."),
                            STEPS),
                    (f, in) -> new Step.Repeat(
                            f.count("times"), f.optionalName("until-error"), in.steps(f.node("steps")))),
            plain("signal", "Raises a signal, which stays raised.", List.of(NEW), f -> new Step.Signal(f.text("name"))),
            plain(
                    "sleep",
                    "Sleeps on the virtual clock.",
                    List.of(required("time", new Parameter.Time(), "How long.")),
                    f -> new Step.Sleep(f.optional("time", Duration.class).orElseThrow())),
            call(
                    "wait",
                    "Waits until something is done.",
                    List.of(
                            required("for", NAME, "A thread, signal, operation or endpoint."),
                            Key.flag("poll", true, "Whether this thread reads the CQs meanwhile.")),
                    f -> new Call.Wait(f.name("for"), f.flag("poll"))));

    /** A peer shares no memory with the application, so it has neither its mutexes nor its errors. */
    private static final ImmutableList<StepSyntax> LOCAL_CONTROL = ImmutableList.of(
            new StepSyntax(
                    "if-error",
                    "Runs steps if an endpoint has had an error.",
                    List.of(required("endpoint", NAME, "The endpoint."), STEPS),
                    (f, in) -> new Step.IfError(f.name("endpoint"), in.steps(f.node("steps")))),
            new StepSyntax(
                    "lock",
                    "Holds a mutex around steps.",
                    List.of(required("mutex", NAME, "The mutex."), STEPS),
                    (f, in) -> new Step.Lock(f.name("mutex"), in.steps(f.node("steps")))),
            plain("mutex", "Makes a mutex.", List.of(NEW), f -> new Step.NewMutex(f.text("name"))));

    private static final ImmutableList<StepSyntax> PEER_FAULTS = ImmutableList.of(
            plain("peer-dies", "The process is killed.", PEER, f -> new Fault.PeerDies(f.name("peer"))),
            plain(
                    "peer-restarts",
                    "The process comes back with none of its state.",
                    PEER,
                    f -> new Fault.PeerRestarts(f.name("peer"))));

    private Vocabulary() {}

    /** The steps of a local thread, but for {@link #ONE_OF} and {@link #MAYBE}, which have no keys. */
    static Map<String, StepSyntax> ofThreads(Provider provider) {
        return byKeyword(Stream.of(FabricSteps.OBJECTS, FabricSteps.OPERATIONS, LOCAL_CONTROL, ofAnyone(provider)));
    }

    static Map<String, StepSyntax> ofPeers(Provider provider) {
        return byKeyword(Stream.of(List.of(FabricSteps.PEER_SEND), ofAnyone(provider)));
    }

    /** The entries of {@code faults}. */
    static Map<String, StepSyntax> ofFaults(Provider provider) {
        List<Key> times = List.of(Key.withDefault("times", TIMES, 1, "How often it may strike."));
        List<StepSyntax> points = faultPoints(provider).stream()
                .map(name ->
                        plain(name, "A fault that may strike.", times, f -> new Fault.Point(name, f.count("times"))))
                .toList();
        return byKeyword(Stream.of(PEER_FAULTS, points));
    }

    static Set<String> faultPoints(Provider provider) {
        return ImmutableSet.<String>builder()
                .add(Heap.ALLOCATION_FAILS, Fabric.RECEIVER_NOT_READY)
                .addAll(provider.faultPoints())
                .build();
    }

    private static List<StepSyntax> ofAnyone(Provider provider) {
        List<StepSyntax> steps = new ArrayList<>(CONTROL);
        steps.addAll(PEER_FAULTS);
        for (String name : faultPoints(provider)) {
            steps.add(plain(name, "A fault that strikes at the next place.", List.of(), f -> new Fault.Point(name, 1)));
        }
        for (OwnStep own : provider.steps()) {
            List<Key> keys = own.parameters().stream().map(Key::one).toList();
            steps.add(call(
                    own.name(), own.description(), keys, f -> new Call.Own(own.name(), f.spellings(own.parameters()))));
        }
        return steps;
    }

    /** A later step hides an earlier one of its name. */
    private static Map<String, StepSyntax> byKeyword(Stream<? extends List<StepSyntax>> groups) {
        Map<String, StepSyntax> steps = new LinkedHashMap<>();
        groups.flatMap(List::stream).forEach(step -> steps.put(step.keyword().toLowerCase(Locale.ROOT), step));
        return steps;
    }
}
