package epsim.scenarios.internal.language.read;

import com.google.common.collect.ImmutableList;
import com.google.common.primitives.Longs;
import epsim.core.Finding;
import epsim.core.Options;
import epsim.models.Provider;
import epsim.models.internal.catalogue.Catalogue;
import epsim.models.internal.catalogue.Providers;
import epsim.scenarios.internal.language.Allowance;
import epsim.scenarios.internal.language.Expectation;
import epsim.scenarios.internal.language.Key;
import epsim.scenarios.internal.language.Keys;
import epsim.scenarios.internal.language.Kinds;
import epsim.scenarios.internal.language.Limits;
import epsim.scenarios.internal.language.Origin;
import epsim.scenarios.internal.language.Scenario;
import epsim.scenarios.internal.language.Vocabulary;
import epsim.scenarios.internal.language.check.Checker;
import java.util.ArrayList;
import java.util.List;

/** Reads the top level of a file. Names are left to {@link Checker}. */
public final class ScenarioReader {
    private static final Key<Integer> FORMAT =
            Key.count("format", Scenario.FORMAT, "Write 'format: 1'.").required();
    private static final Key<String> TITLE = Key.text("title", "One line for reports.");
    private static final Key<Scenario.Status> STATUS =
            Key.choice("status", Scenario.Status.class, "Whether an open upstream bug was seen for real.");
    private static final Key<String> PROVIDER =
            Key.text("provider", "A name from 'epsim list'.").required();
    private static final Key<String> VERSION = Key.text("version", "A release, a catalogued commit, latest or main.")
            .byDefault(Catalogue.LATEST);
    private static final Key<String> WITH_FIXES = texts("with-fixes", "Fix ids or commits to add to that version.");
    private static final Key<String> WITHOUT_FIXES =
            texts("without-fixes", "Fix ids or commits to take out of that version.");
    private static final Key<Options.Memory> MEMORY = Key.choice(
                    "memory", Options.Memory.class, "How the heap treats a bad access.")
            .byDefault(Options.Memory.ANY);
    private static final Key<Long> SEEDS = Key.number("seeds", 1, Limits.SEEDS, "How many seeds to try by default.");
    private static final Key<?> SETTINGS = nested("settings", "The provider's own settings.");
    private static final Key<?> PEERS = nested("peers", "Remote processes.");
    private static final Key<?> SETUP = steps("setup", "Steps of the main thread, before the other threads start.");
    private static final Key<?> THREADS = nested("threads", "The application's threads, by name.");
    private static final Key<?> TEARDOWN =
            steps("teardown", "Steps of the main thread, after the other threads have ended.");
    private static final Key<?> FAULTS =
            nested("faults", "Faults that happen wherever the search likes, or not at all.");
    private static final Key<?> EXPECT = nested("expect", "Findings that are expected.");
    private static final Key<?> ALLOW = nested("allow", "Findings and known bugs that may come, and need not.");
    private static final Key<String> BUG = Key.text("allow", "A known bug.");

    private static final Key<Integer> COPIES = Key.count("copies", Limits.THREADS, "How many threads run these steps.")
            .byDefault(1);
    private static final Key<?> THREAD_STEPS =
            steps("steps", "What the thread does.").required();
    private static final Key<?> PEER_STEPS = steps("steps", "What the peer does.");

    private static final Key<Finding.Kind> KIND = Key.choice("kind", Finding.Kind.class, "The kind of finding.");
    private static final Key<String> STACK = texts("stack", "Functions of its stack, innermost first, gaps allowed.");
    private static final Key<String> MESSAGE = Key.text("message", "A part of its message.");
    private static final Key<String> EXIT = Key.text("exit", "A part of the reason for which the process exits.");
    private static final Key<String> UNLESS_FIXED =
            texts("unless-fixed", "With all of these fixes, it is no longer expected.");

    static final ImmutableList<Key<?>> TOP_KEYS = ImmutableList.of(
            FORMAT,
            TITLE,
            STATUS,
            PROVIDER,
            VERSION,
            WITH_FIXES,
            WITHOUT_FIXES,
            MEMORY,
            SEEDS,
            SETTINGS,
            PEERS,
            SETUP,
            THREADS,
            TEARDOWN,
            FAULTS,
            EXPECT,
            ALLOW);
    static final ImmutableList<Key<?>> THREAD_KEYS = ImmutableList.of(COPIES, THREAD_STEPS);
    static final ImmutableList<Key<?>> PEER_KEYS = ImmutableList.of(PEER_STEPS);
    static final ImmutableList<Key<?>> EXPECT_KEYS = ImmutableList.of(KIND, STACK, MESSAGE, EXIT, UNLESS_FIXED);
    static final ImmutableList<Key<?>> ALLOW_KEYS = ImmutableList.of(KIND, STACK, MESSAGE, UNLESS_FIXED);

    private final Origin origin;
    private final Fields top;
    private final Provider provider;
    private final LibraryCalls calls;
    private final StepReader local;

    public ScenarioReader(Node root, Providers providers) {
        requireKnownFormat(root);
        origin = new Origin(root.position().file());
        top = new Fields("a scenario", root, TOP_KEYS, origin);
        String name = top.get(PROVIDER);
        provider = origin.lookUp(name, () -> providers.named(name));
        calls = new LibraryCalls(provider.name(), providers.catalogue(provider).repository());
        local = new StepReader(Vocabulary.ofThreads(provider), calls, origin);
    }

    public Scenario read() {
        List<Key<Object>> settings = provider.settings().stream().map(Key::of).toList();
        StepReader faults = new StepReader(Vocabulary.ofFaults(provider), calls, origin);
        return new Scenario(
                top.node(TITLE) instanceof Node.Empty ? "" : top.get(TITLE),
                top.find(STATUS),
                provider.name(),
                top.get(VERSION),
                top.all(WITH_FIXES),
                top.all(WITHOUT_FIXES),
                top.get(MEMORY),
                top.all(SEEDS).stream().mapToLong(Long::longValue).findFirst(),
                new Fields(provider.name() + "'s settings", top.node(SETTINGS), settings, origin).spellings(settings),
                peers(top.node(PEERS)),
                local.steps(top.node(SETUP)),
                Fields.entries(top.node(THREADS), "a mapping from thread names to their steps").stream()
                        .map(this::thread)
                        .toList(),
                local.steps(top.node(TEARDOWN)),
                top.node(FAULTS).items().stream().map(faults::fault).toList(),
                top.node(EXPECT).items().stream().map(this::expectation).toList(),
                top.node(ALLOW).items().stream().map(this::allowance).toList(),
                origin);
    }

    /** This comes first, because a newer format may have keys that this version would call misspelt. */
    private static void requireKnownFormat(Node root) {
        for (Node.Entry entry : Fields.entries(root, "a scenario, which starts with 'format: 1'")) {
            if (entry.key().keyword().equals("schedule")) {
                throw root.error("this is a saved failure, not a scenario. Give it to 'epsim replay', without --seed.");
            }
            if (entry.key().keyword().equals("format") && entry.value() instanceof Node.Scalar value) {
                Long format = Longs.tryParse(value.text());
                if (format != null && format > Scenario.FORMAT) {
                    throw value.error("this file has format " + format + ", and this epsim reads up to format "
                            + Scenario.FORMAT + ". Use a newer epsim.");
                }
            }
        }
    }

    private List<Scenario.Peer> peers(Node node) {
        StepReader remote = new StepReader(Vocabulary.ofPeers(provider), calls, origin);
        List<Scenario.Peer> peers = new ArrayList<>();
        for (Node item : node.items()) {
            if (item instanceof Node.Mapping mapping) {
                for (Node.Entry entry : mapping.entries()) {
                    Fields fields = new Fields("a peer", withStepsKey(entry.value()), PEER_KEYS, origin);
                    peers.add(new Scenario.Peer(newName(entry.key()), remote.steps(fields.node(PEER_STEPS))));
                }
            } else {
                peers.add(new Scenario.Peer(newName(item), List.of()));
            }
        }
        return peers;
    }

    private Scenario.ThreadSpec thread(Node.Entry entry) {
        Fields fields = new Fields("a thread", withStepsKey(entry.value()), THREAD_KEYS, origin);
        return new Scenario.ThreadSpec(
                newName(entry.key()), fields.get(COPIES), local.steps(fields.node(THREAD_STEPS)));
    }

    private static Node withStepsKey(Node node) {
        return node instanceof Node.Sequence
                ? new Node.Mapping(
                        List.of(new Node.Entry(new Node.Scalar("steps", node.position()), node)), node.position())
                : node;
    }

    private String newName(Node node) {
        return (String) Fields.value(Keys.newName(Kinds.THREAD).parameter(), node, origin);
    }

    private Expectation expectation(Node node) {
        Fields fields = new Fields("an entry of 'expect'", node, EXPECT_KEYS, origin);
        List<String> unlessFixed = fields.all(UNLESS_FIXED);
        if (fields.has(EXIT)) {
            if (fields.has(KIND) || fields.has(STACK) || fields.has(MESSAGE)) {
                throw node.error("an entry with 'exit' has no 'kind', 'stack' or 'message'. Make two entries.");
            }
            return new Expectation.Exit(fields.get(EXIT), unlessFixed);
        }
        return failure(
                fields,
                fields.find(KIND)
                        .orElseThrow(() -> node.error("an entry of 'expect' needs the key 'kind' or 'exit'.")));
    }

    private Allowance allowance(Node node) {
        if (node instanceof Node.Scalar) {
            return new Allowance.Bug((String) Fields.value(BUG.parameter(), node, origin));
        }
        Fields fields = new Fields("an entry of 'allow'", node, ALLOW_KEYS, origin);
        return new Allowance.Described(failure(
                fields,
                fields.find(KIND)
                        .orElseThrow(() -> node.error(
                                "an entry of 'allow' needs the key 'kind', or is the name of a known bug."))));
    }

    private static Expectation.Failure failure(Fields fields, Finding.Kind kind) {
        return new Expectation.Failure(kind, fields.all(STACK), fields.find(MESSAGE), fields.all(UNLESS_FIXED));
    }

    private static Key<String> texts(String name, String description) {
        return Key.text(name, description).holding(Key.Shape.SEVERAL);
    }

    private static Key<String> steps(String name, String description) {
        return Key.text(name, description).holding(Key.Shape.STEPS);
    }

    private static Key<String> nested(String name, String description) {
        return Key.text(name, description).holding(Key.Shape.NESTED);
    }
}
