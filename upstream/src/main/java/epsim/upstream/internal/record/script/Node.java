package epsim.upstream.internal.record.script;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import com.google.common.collect.Streams;
import epsim.scenarios.internal.language.Step;
import epsim.upstream.internal.record.draft.Remark;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A step with its comment. Two are alike if their steps are equal, whatever the comments say.
 *
 * @param step with the steps of its body inside
 */
record Node(Step step, String caller, Set<Remark> remarks, List<Node> body) {
    static Node of(Step step) {
        return new Node(step, "", Set.of(), List.of());
    }

    static Node block(Step head, List<Node> body) {
        return new Node(head.withBodies(List.of(steps(body))), "", Set.of(), body);
    }

    static List<Step> steps(List<Node> nodes) {
        return nodes.stream().map(Node::step).toList();
    }

    /** Stands for another that is alike too, and so has its remarks. */
    Node with(Node alike) {
        return new Node(step, caller, ImmutableSet.copyOf(Sets.union(remarks, alike.remarks)), with(body, alike.body));
    }

    static List<Node> with(List<Node> nodes, List<Node> alike) {
        return Streams.zip(nodes.stream(), alike.stream(), Node::with).toList();
    }

    Stream<Node> flattened() {
        return Stream.concat(Stream.of(this), body.stream().flatMap(Node::flattened));
    }

    String comment() {
        return Stream.concat(Stream.of(caller), remarks.stream().sorted().map(Remark::comment))
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining("; "));
    }

    /** How many lines of a file it takes. */
    int lines() {
        return body.isEmpty()
                ? 1
                : Folding.BLOCK_LINES + body.stream().mapToInt(Node::lines).sum();
    }
}
