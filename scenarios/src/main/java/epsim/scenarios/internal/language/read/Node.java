package epsim.scenarios.internal.language.read;

import epsim.scenarios.internal.language.Position;
import epsim.scenarios.internal.language.ScenarioException;
import epsim.scenarios.internal.language.Values;
import java.util.List;
import java.util.Locale;

/** A YAML node. Scalars stay text, so that {@code 2.10} is never the number 2.1. */
public sealed interface Node {
    Position position();

    /** What this is, for an error that expected something else. */
    String describe();

    default ScenarioException error(String problem) {
        return new ScenarioException(position(), problem);
    }

    default ScenarioException expected(String what) {
        return error("expected " + what + ", but found " + describe() + ".");
    }

    /** The items of a list. Anything else stands for a list of itself. */
    default List<Node> items() {
        return List.of(this);
    }

    record Scalar(String text, Position position) implements Node {
        @Override
        public String describe() {
            return Values.quote(text);
        }

        /** The text as a keyword, whose letter case does not matter. */
        String keyword() {
            return text.toLowerCase(Locale.ROOT);
        }
    }

    record Empty(Position position) implements Node {
        @Override
        public String describe() {
            return "nothing";
        }

        @Override
        public List<Node> items() {
            return List.of();
        }
    }

    record Sequence(List<Node> nodes, Position position) implements Node {
        @Override
        public String describe() {
            return "a list";
        }

        @Override
        public List<Node> items() {
            return nodes;
        }
    }

    record Mapping(List<Entry> entries, Position position) implements Node {
        @Override
        public String describe() {
            return "a mapping";
        }
    }

    record Entry(Scalar key, Node value) {}
}
