package epsim.scenarios.internal.language;

import com.google.common.collect.ImmutableList;
import com.google.common.primitives.Longs;
import epsim.core.Finding;
import epsim.core.Options;
import epsim.models.Parameter;
import epsim.models.Provider;
import epsim.models.internal.catalogue.Catalogue;
import epsim.models.internal.catalogue.Providers;
import java.util.ArrayList;
import java.util.List;

/** Reads the top level of a file. Names are left to {@link Checker}. */
final class ScenarioReader {
    private static final Parameter.Type TEXT = new Parameter.Text();

    static final ImmutableList<Key> TOP_KEYS = ImmutableList.of(
            Key.required("format", new Parameter.Count(1, Scenario.FORMAT), "Write 'format: 1'."),
            Key.optional("title", TEXT, "One line for reports."),
            Key.optional(
                    "status", Key.choice(Scenario.Status.values()), "Whether an open upstream bug was seen for real."),
            Key.required("provider", TEXT, "A name from 'epsim list'."),
            Key.withDefault("version", TEXT, Catalogue.LATEST, "A release, a catalogued commit, latest or main."),
            Key.several("with-fixes", TEXT, "Fix ids or commits to add to that version."),
            Key.several("without-fixes", TEXT, "Fix ids or commits to take out of that version."),
            Key.withDefault("memory", Key.choice(Options.Memory.values()), "any", "How the heap treats a bad access."),
            Key.optional("seeds", new Parameter.Count(1, Limits.SEEDS), "How many seeds to try by default."),
            Key.nested("settings", "The provider's own settings."),
            Key.nested("peers", "Remote processes."),
            Key.steps("setup", false, "Steps of the main thread, before the other threads start."),
            Key.nested("threads", "The application's threads, by name."),
            Key.steps("teardown", false, "Steps of the main thread, after the other threads have ended."),
            Key.nested("faults", "Faults that happen wherever the search likes, or not at all."),
            Key.nested("expect", "Findings that are expected."));
    static final ImmutableList<Key> THREAD_KEYS = ImmutableList.of(
            Key.withDefault("copies", new Parameter.Count(1, Limits.THREADS), 1, "How many threads run these steps."),
            Key.steps("steps", true, "What the thread does."));
    static final ImmutableList<Key> PEER_KEYS = ImmutableList.of(Key.steps("steps", false, "What the peer does."));
    static final ImmutableList<Key> EXPECT_KEYS = ImmutableList.of(
            Key.optional("kind", Key.choice(Finding.Kind.values()), "The kind of finding."),
            Key.several("stack", TEXT, "Functions of its stack, innermost first, gaps allowed."),
            Key.optional("message", TEXT, "A part of its message."),
            Key.optional("exit", TEXT, "A part of the reason for which the process exits."),
            Key.several("unless-fixed", TEXT, "With all of these fixes, it is no longer expected."));

    private final Origin origin;
    private final Fields top;
    private final Provider provider;
    private final StepReader local;

    ScenarioReader(Node root, Providers providers) {
        requireKnownFormat(root);
        origin = new Origin(root.position().file());
        top = new Fields("a scenario", root, TOP_KEYS, origin);
        String name = top.text("provider");
        provider = origin.lookUp(name, () -> providers.named(name));
        local = new StepReader(Vocabulary.ofThreads(provider), origin);
    }

    Scenario read() {
        List<Key> settings = provider.settings().stream().map(Key::one).toList();
        StepReader faults = new StepReader(Vocabulary.ofFaults(provider), origin);
        return new Scenario(
                top.node("title") instanceof Node.Empty ? "" : top.text("title"),
                top.choice("status", Scenario.Status.class),
                provider.name(),
                top.text("version"),
                top.several("with-fixes", String.class),
                top.several("without-fixes", String.class),
                top.choice("memory", Options.Memory.class).orElseThrow(),
                top.optionalNumber("seeds"),
                new Fields(provider.name() + "'s settings", top.node("settings"), settings, origin)
                        .spellings(provider.settings()),
                peers(top.node("peers")),
                local.steps(top.node("setup")),
                Fields.entries(top.node("threads"), "a mapping from thread names to their steps").stream()
                        .map(this::thread)
                        .toList(),
                local.steps(top.node("teardown")),
                top.node("faults").items().stream().map(faults::fault).toList(),
                top.node("expect").items().stream().map(this::expectation).toList(),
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
        StepReader remote = new StepReader(Vocabulary.ofPeers(provider), origin);
        List<Scenario.Peer> peers = new ArrayList<>();
        for (Node item : node.items()) {
            if (item instanceof Node.Mapping mapping) {
                for (Node.Entry entry : mapping.entries()) {
                    Fields fields = new Fields("a peer", withStepsKey(entry.value()), PEER_KEYS, origin);
                    peers.add(new Scenario.Peer(newName(entry.key()), remote.steps(fields.node("steps"))));
                }
            } else {
                peers.add(new Scenario.Peer(newName(item), List.of()));
            }
        }
        return peers;
    }

    private Scenario.ThreadSpec thread(Node.Entry entry) {
        Fields fields = new Fields("a thread", withStepsKey(entry.value()), THREAD_KEYS, origin);
        return new Scenario.ThreadSpec(newName(entry.key()), fields.count("copies"), local.steps(fields.node("steps")));
    }

    private static Node withStepsKey(Node node) {
        return node instanceof Node.Sequence
                ? new Node.Mapping(
                        List.of(new Node.Entry(new Node.Scalar("steps", node.position()), node)), node.position())
                : node;
    }

    private String newName(Node node) {
        return (String) Fields.value(Vocabulary.NEW.parameter(), node, origin);
    }

    private Expectation expectation(Node node) {
        Fields fields = new Fields("an entry of 'expect'", node, EXPECT_KEYS, origin);
        List<String> unlessFixed = fields.several("unless-fixed", String.class);
        if (fields.has("exit")) {
            if (fields.has("kind") || fields.has("stack") || fields.has("message")) {
                throw node.error("an entry with 'exit' has no 'kind', 'stack' or 'message'. Make two entries.");
            }
            return new Expectation.Exit(fields.text("exit"), unlessFixed);
        }
        return new Expectation.Failure(
                fields.choice("kind", Finding.Kind.class)
                        .orElseThrow(() -> node.error("an entry of 'expect' needs the key 'kind' or 'exit'.")),
                fields.several("stack", String.class),
                fields.optional("message", String.class),
                unlessFixed);
    }
}
