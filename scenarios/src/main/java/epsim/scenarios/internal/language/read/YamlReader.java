package epsim.scenarios.internal.language.read;

import epsim.scenarios.internal.language.Limits;
import epsim.scenarios.internal.language.Position;
import epsim.scenarios.internal.language.ScenarioException;
import epsim.scenarios.internal.language.Values;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.scanner.StreamReader;

/** Builds {@link Node}s from the parser's events, so that the limits hold before anything large or deep exists. */
public final class YamlReader {

    private final String file;
    private final String text;
    private final Iterator<Event> events;
    private final Map<String, Anchored> anchors = new LinkedHashMap<>();
    private Position current;
    private int nodes;
    private int deepest;

    /** What an alias stands for, with the number of nodes and levels that it adds. */
    private record Anchored(Node node, int nodes, int levels) {}

    private YamlReader(String file, String text) {
        this.file = file;
        this.text = text;
        current = new Position(file, 1, 1);
        // One buffer holds the whole text, so that no surrogate pair is split between two reads.
        LoadSettings settings =
                LoadSettings.builder().setBufferSize(text.length() + 1).build();
        events = new Parse(settings).parseString(text).iterator();
    }

    public static Node read(String file, String text) {
        Decoder.requireSmall(file, text.length());
        return new YamlReader(file, Decoder.normalize(text)).document();
    }

    private Node document() {
        requirePrintable();
        next();
        Node root = next().getEventId() == Event.ID.DocumentStart ? node(next(), 1) : new Node.Empty(current);
        if (root instanceof Node.Empty) {
            throw new ScenarioException(
                    new Position(file, 1, 1), "the file is empty. 'epsim new' writes a scenario to start from.");
        }
        next();
        while (next().getEventId() == Event.ID.DocumentStart) {
            Position start = current;
            if (!(node(next(), 1) instanceof Node.Empty)) {
                throw new ScenarioException(start, "a second document starts here. Give each scenario its own file.");
            }
            next();
        }
        return root;
    }

    private Node node(Event event, int level) {
        if (event instanceof AliasEvent alias) {
            return alias(alias.getAlias().getValue(), level);
        }
        int nodesBefore = nodes;
        int deepestOutside = deepest;
        deepest = 0;
        grow(1, level);
        Node node = switch (event.getEventId()) {
            case SequenceStart -> sequence(level);
            case MappingStart -> mapping(level);
            default -> scalar((ScalarEvent) event);
        };
        Anchored anchored = new Anchored(node, nodes - nodesBefore, deepest - level);
        ((NodeEvent) event).getAnchor().ifPresent(anchor -> anchors.put(anchor.getValue(), anchored));
        deepest = Math.max(deepest, deepestOutside);
        return node;
    }

    private Node alias(String name, int level) {
        Anchored anchored = anchors.get(name);
        if (anchored == null) {
            throw new ScenarioException(current, Values.unknown("anchor", name, anchors.keySet()));
        }
        grow(anchored.nodes(), level + anchored.levels());
        return anchored.node();
    }

    private Node scalar(ScalarEvent event) {
        return event.isPlain() && Values.NULLS.contains(event.getValue())
                ? new Node.Empty(current)
                : new Node.Scalar(event.getValue(), current);
    }

    private Node sequence(int level) {
        Position start = current;
        List<Node> items = new ArrayList<>();
        for (Event event = next(); event.getEventId() != Event.ID.SequenceEnd; event = next()) {
            items.add(node(event, level + 1));
        }
        return new Node.Sequence(items, start);
    }

    private Node mapping(int level) {
        Position start = current;
        List<Node.Entry> entries = new ArrayList<>();
        for (Event event = next(); event.getEventId() != Event.ID.MappingEnd; event = next()) {
            Node key = node(event, level + 1);
            if (!(key instanceof Node.Scalar scalar)) {
                throw key.expected("a key");
            }
            entries.add(new Node.Entry(scalar, node(next(), level + 1)));
        }
        return new Node.Mapping(entries, start);
    }

    private void grow(int added, int level) {
        nodes += added;
        deepest = Math.max(deepest, level);
        if (level > Limits.NESTING) {
            throw new ScenarioException(
                    current, "this is nested deeper than the limit of " + Limits.NESTING + " levels.");
        }
        if (nodes > Limits.NODES) {
            throw new ScenarioException(
                    current,
                    "with its aliases written out, the file has more than the limit of " + Limits.NODES
                            + " keys and values. Use 'repeat' instead.");
        }
    }

    private Event next() {
        try {
            Event event = events.next();
            current = event.getStartMark().map(this::positionOf).orElse(current);
            return event;
        } catch (MarkedYamlEngineException e) {
            throw syntaxError(e);
        } catch (YamlEngineException | IllegalArgumentException e) {
            // The scanner lets the second kind through for an escape or a directive with a number out of range.
            throw new ScenarioException(current, "what follows is not valid YAML: " + e.getMessage());
        }
    }

    private ScenarioException syntaxError(MarkedYamlEngineException e) {
        Position at = e.getProblemMark().map(this::positionOf).orElse(current);
        String line = text.lines().skip(at.line() - 1L).findFirst().orElse("");
        String indentation =
                line.substring(0, line.length() - line.stripLeading().length());
        if (indentation.contains("\t") || e.getProblem().contains("TAB")) {
            return new ScenarioException(
                    new Position(file, at.line(), line.indexOf('\t') + 1),
                    "YAML does not allow a tab here. Use spaces.");
        }
        String context = e.getContextMark()
                .map(mark -> " (" + e.getContext() + " that starts on line " + (mark.getLine() + 1) + ")")
                .orElse("");
        String advice = line.matches(".*[\\[{].*\\w\\[(\\d+|\\*)].*")
                ? "Inside {} or [], put quotes around a name with brackets: \"sender[0].ep\"."
                : "Check the indentation, colons, brackets and quotes.";
        return new ScenarioException(at, "this is not valid YAML: " + e.getProblem() + context + ". " + advice);
    }

    private void requirePrintable() {
        for (int offset = 0; offset < text.length(); offset = text.offsetByCodePoints(offset, 1)) {
            int character = text.codePointAt(offset);
            if (!StreamReader.isPrintable(character)) {
                throw new ScenarioException(
                        Decoder.positionOf(file, text, offset),
                        String.format(
                                "YAML does not allow the character U+%04X. Remove it, or save the file as UTF-8 text.",
                                character));
            }
        }
    }

    private Position positionOf(Mark mark) {
        return new Position(file, mark.getLine() + 1, mark.getColumn() + 1);
    }
}
