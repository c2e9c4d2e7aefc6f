package epsim.scenarios.internal.language.read;

import static com.google.common.collect.ImmutableList.toImmutableList;

import com.google.common.collect.ImmutableList;
import com.google.common.primitives.Ints;
import epsim.models.fabric.Errno;
import epsim.scenarios.internal.language.Key;
import epsim.scenarios.internal.language.Keys;
import epsim.scenarios.internal.language.Name;
import epsim.scenarios.internal.language.Origin;
import epsim.scenarios.internal.language.Result;
import epsim.scenarios.internal.language.Step;
import epsim.scenarios.internal.language.StepKind;
import epsim.scenarios.internal.language.StepSyntax;
import epsim.scenarios.internal.language.Values;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** Reads the steps of one vocabulary. */
final class StepReader {
    static final ImmutableList<String> RESULTS = Stream.concat(
                    Stream.of("ok", "any"), Arrays.stream(Errno.values()).map(Errno::name))
            .collect(toImmutableList());

    private final Map<String, StepSyntax> vocabulary;
    private final LibraryCalls calls;
    private final Origin origin;

    StepReader(Map<String, StepSyntax> vocabulary, LibraryCalls calls, Origin origin) {
        this.calls = calls;
        this.vocabulary = vocabulary;
        this.origin = origin;
    }

    List<Step> steps(Node node) {
        return node.items().stream().map(this::step).toList();
    }

    /** Reads an entry of {@code faults}. */
    Step fault(Node node) {
        return origin.place(keyed(onlyEntry(node, "fault"), "fault", List.of()), node.position());
    }

    private static Result results(Node node) {
        if (node.items().isEmpty()) {
            throw node.expected("a result such as ok or EBUSY");
        }
        List<OptionalInt> results =
                node.items().stream().map(StepReader::result).toList();
        return results.contains(OptionalInt.empty())
                ? Result.ANY
                : new Result(results.stream().map(OptionalInt::getAsInt).toList());
    }

    private Step step(Node node) {
        Node.Entry entry = onlyEntry(node, "step");
        Step maybe = Step.of(StepKind.MAYBE);
        Step oneOf = Step.of(StepKind.ONE_OF);
        Step step;
        if (entry.key().keyword().equals(maybe.keyword())) {
            step = maybe.withBodies(List.of(steps(entry.value())));
        } else if (entry.key().keyword().equals(oneOf.keyword())) {
            step = oneOf.withBodies(
                    entry.value().items().stream().map(this::steps).toList());
        } else {
            step = keyed(entry, "step", List.of(oneOf.keyword(), maybe.keyword()));
        }
        return origin.place(step, node.position());
    }

    private Step keyed(Node.Entry entry, String what, List<String> otherKeywords) {
        Node.Scalar keyword = entry.key();
        StepSyntax syntax = vocabulary.get(keyword.keyword());
        if (syntax == null) {
            List<String> valid = Stream.concat(vocabulary.keySet().stream(), otherKeywords.stream())
                    .toList();
            throw keyword.error(
                    calls.explain(keyword.text(), valid).orElseGet(() -> Values.unknown(what, keyword.text(), valid)));
        }
        Fields fields =
                new Fields("'" + syntax.keyword() + "'", withKeys(entry.value(), syntax), syntax.keys(), origin);
        Step step = Step.of(syntax.kind(), syntax.keyword());
        if (step.isOwn()) {
            step = step.withArguments(fields.spellings(
                    syntax.keys().stream().filter(key -> key != Keys.RESULT).toList()));
        }
        for (Key<?> key : syntax.kind().keys()) {
            step = fields.has(key) ? with(step, key, fields) : step;
        }
        return fields.has(Keys.RESULT) ? step.expecting(results(fields.node(Keys.RESULT))) : step;
    }

    private <T> Step with(Step step, Key<T> key, Fields fields) {
        if (key.shape() == Key.Shape.STEPS) {
            return step.withBodies(List.of(steps(fields.node(key))));
        }
        if (!key.equals(Keys.BOTH_CQS)) {
            return step.withAll(key, fields.all(key));
        }
        if (fields.has(Keys.TX_CQ) || fields.has(Keys.RX_CQ)) {
            throw fields.node(key).error("'cq' is for both directions. Give either it, or 'tx-cq' and 'rx-cq'.");
        }
        Name cq = fields.get(Keys.BOTH_CQS);
        return step.with(Keys.TX_CQ, cq).with(Keys.RX_CQ, cq);
    }

    /** Turns {@code close: ep} into {@code close: {object: ep}}. */
    private static Node withKeys(Node value, StepSyntax syntax) {
        if (value instanceof Node.Mapping
                || value instanceof Node.Empty
                || syntax.firstKey().isEmpty()) {
            return value;
        }
        Node.Scalar key = new Node.Scalar(syntax.firstKey().get().name(), value.position());
        return new Node.Mapping(List.of(new Node.Entry(key, value)), value.position());
    }

    private static Node.Entry onlyEntry(Node node, String what) {
        if (node instanceof Node.Scalar word) {
            return new Node.Entry(word, new Node.Empty(word.position()));
        }
        if (!(node instanceof Node.Mapping mapping) || mapping.entries().isEmpty()) {
            throw node.expected("a " + what);
        }
        if (mapping.entries().size() > 1) {
            Node.Scalar extra = mapping.entries().get(1).key();
            throw extra.error("a " + what + " has one key, and " + extra.describe() + " is a second. Indent it under "
                    + mapping.entries().get(0).key().describe() + ", or start a new " + what + " with '- '.");
        }
        return mapping.entries().get(0);
    }

    /** Empty for {@code any}. */
    private static OptionalInt result(Node node) {
        if (!(node instanceof Node.Scalar scalar)) {
            throw node.expected("a result such as ok or EBUSY");
        }
        Integer number = Ints.tryParse(scalar.text());
        if (number != null && number <= 0) {
            return OptionalInt.of(number);
        }
        String word = scalar.keyword().replaceFirst("^-?(fi_)?", "");
        if (word.equals("any")) {
            return OptionalInt.empty();
        }
        if (word.equals("ok")) {
            return OptionalInt.of(Result.SUCCESS);
        }
        return OptionalInt.of(Arrays.stream(Errno.values())
                .filter(error -> error.name().equalsIgnoreCase(word))
                .findFirst()
                .orElseThrow(() -> node.error(Values.unknown("result", scalar.text(), RESULTS)))
                .result());
    }
}
