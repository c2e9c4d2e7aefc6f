package epsim.upstream.internal.record.script;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.core.Finding;
import epsim.core.Options;
import epsim.core.Outcome;
import epsim.core.Simulator;
import epsim.explore.internal.target.ScenarioTarget;
import epsim.models.internal.catalogue.Fix;
import epsim.models.internal.catalogue.Providers;
import epsim.scenarios.internal.language.Scenario;
import epsim.scenarios.internal.language.read.ScenarioLoader;
import epsim.scenarios.internal.recipe.Overrides;
import epsim.scenarios.internal.recipe.Recipe;
import epsim.upstream.internal.record.log.Callers;
import epsim.upstream.internal.record.log.Entry;
import epsim.upstream.internal.record.log.Flag;
import epsim.upstream.internal.record.log.Holding;
import epsim.upstream.internal.record.log.Kind;
import epsim.upstream.internal.record.log.ProcessLog;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** Writes a log as the recorder would, one call after another. It begins with a domain, a CQ, an AV and an endpoint. */
final class Tape {
    static final long DOMAIN = 1;
    static final long CQ = 2;
    static final long AV = 3;
    static final long EP = 4;
    static final Providers PROVIDERS = Providers.load();

    private final List<Entry> entries = new ArrayList<>();
    private final Map<Integer, Long> lastEnd = new HashMap<>();
    private final Map<Integer, Long> routines = new HashMap<>();
    private List<Holding> held = List.of();
    private long time;
    private long objects;
    private int thread;
    private int sections;

    /** An entry that is being filled in. */
    final class Call {
        private final Kind kind;
        private final long object;
        private Set<Flag> flags = Set.of();
        long other;
        int result;
        long size = 64;
        long address;
        long value;
        long context;
        String name = "fi_call";

        private Call(Kind kind, long object) {
            this.kind = kind;
            this.object = object;
        }

        private void write(long begin, long end) {
            entries.add(new Entry(
                    kind,
                    thread,
                    begin,
                    end,
                    object,
                    other,
                    result,
                    flags,
                    size,
                    address,
                    value,
                    context,
                    held,
                    List.of(1L),
                    name));
        }
    }

    /** {@code threading} is a value of {@code enum fi_threading}. */
    Tape(long threading) {
        call(Kind.OPEN_DOMAIN, 0, it -> it.value = threading);
        call(Kind.PROVIDER, DOMAIN, it -> it.name = "tcp");
        call(Kind.OPEN_CQ, DOMAIN, it -> it.size = 0);
        call(Kind.OPEN_AV, DOMAIN);
        endpoint();
        call(Kind.INSERT, AV);
    }

    Tape() {
        this(1);
    }

    @CanIgnoreReturnValue
    long endpoint() {
        return endpoint(CQ);
    }

    long endpoint(long cq) {
        long endpoint = call(Kind.OPEN_ENDPOINT, DOMAIN);
        call(Kind.BIND, endpoint, it -> it.other = cq, Flag.TRANSMITS, Flag.RECEIVES);
        call(Kind.BIND, endpoint, it -> it.other = AV);
        call(Kind.ENABLE, endpoint);
        return endpoint;
    }

    @CanIgnoreReturnValue
    long call(Kind kind, long object, Flag... flags) {
        return call(kind, object, it -> {}, flags);
    }

    /** Returns the number of what it opens. */
    @CanIgnoreReturnValue
    long call(Kind kind, long object, Consumer<Call> details, Flag... flags) {
        Call call = new Call(kind, object);
        call.flags = Set.of(flags);
        call.other = kind.opens() ? ++objects : 0;
        details.accept(call);
        time += 2;
        call.write(time - 1, time);
        lastEnd.put(thread, time);
        return call.other;
    }

    void post(Kind kind, long context, Flag... flags) {
        call(kind, EP, it -> it.context = context, flags);
    }

    /** A polling loop that ends with a completion. */
    void complete(long context, int result, Flag... flags) {
        completeOn(CQ, context, result, flags);
    }

    void completeOn(long cq, long context, int result, Flag... flags) {
        poll(cq);
        Call found = new Call(Kind.COMPLETION, cq);
        found.context = context;
        found.result = result;
        found.flags = Sets.union(Set.of(flags), Set.of(Flag.SIZED));
        found.write(time - 1, time);
    }

    void complete(long context) {
        complete(context, 0);
    }

    void poll() {
        poll(CQ);
    }

    void poll(long cq) {
        call(Kind.POLL, cq, it -> {
            it.value = 100;
            it.size = 16;
        });
    }

    /** Goes on in a thread, which has heard of all that {@code earlier} threads have done so far. */
    void in(int next, int... earlier) {
        thread = next;
        if (next != 0) {
            routines.put(next, 1L);
        }
        for (int other : earlier) {
            Call after = new Call(Kind.AFTER, 0);
            after.other = other;
            after.value = lastEnd.getOrDefault(other, 0L);
            after.write(time + 1, time + 1);
        }
    }

    void locked(int lock, boolean shared, Runnable calls) {
        List<Holding> before = held;
        held = ImmutableList.<Holding>builder()
                .addAll(before)
                .add(new Holding(lock, shared, ++sections))
                .build();
        calls.run();
        held = before;
    }

    Transcript transcript(Callers callers) {
        ProcessLog log = new ProcessLog(1, OptionalInt.empty(), "app", "2.6.0", entries, routines, List.of(), 0, false);
        return Transcript.of(log, callers, PROVIDERS).orElseThrow();
    }

    String text() {
        return transcript(Callers.UNKNOWN).text();
    }

    /** The kinds of all that a short sweep finds. No run may be cut short. */
    Set<Finding.Kind> findings() {
        return findingsOf(text()).stream().map(Finding::kind).collect(Collectors.toSet());
    }

    static Scenario load(String text) {
        return new ScenarioLoader(PROVIDERS).load("app.yaml", text);
    }

    static List<Finding> findingsOf(String text) {
        Recipe recipe = new Recipe("app", "", load(text), Overrides.NONE);
        // With every fix, so that what is found is the recording's fault.
        ScenarioTarget released = new ScenarioTarget(recipe, PROVIDERS);
        List<String> fixes =
                Lists.transform(PROVIDERS.catalogue(released.provider()).missingFrom(released.build()), Fix::id);
        Recipe mended = new Recipe(
                "app", "", released.resolved().toBuilder().withFixes(fixes).build(), Overrides.NONE);
        Simulator simulator = new Simulator(new ScenarioTarget(mended, PROVIDERS).program(), Options.defaults());
        List<Outcome> outcomes =
                LongStream.range(0, 12).mapToObj(simulator::run).toList();
        assertThat(outcomes).as(text).noneMatch(Outcome::hitStepLimit);
        return outcomes.stream().flatMap(it -> it.findings().stream()).toList();
    }

    /** The text, which a short sweep must find nothing in. */
    String clean() {
        assertThat(findings()).as(text()).isEmpty();
        return text();
    }
}
