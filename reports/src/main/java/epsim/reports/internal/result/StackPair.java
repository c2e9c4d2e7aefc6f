package epsim.reports.internal.result;

import java.util.ArrayList;
import java.util.List;

/** The functions of a stack in the model and in the real library, innermost first. Either may be empty. */
public record StackPair(List<String> model, List<String> real) {
    public StackPair {
        model = List.copyOf(model);
        real = List.copyOf(real);
    }

    /** A side is empty where that stack lacks the other's function. */
    public record Row(String model, String real) {}

    /** A function that both stacks have is on one row. */
    public List<Row> rows() {
        List<Row> rows = new ArrayList<>();
        int next = 0;
        for (String function : model) {
            int ahead = real.subList(next, real.size()).indexOf(function);
            real.subList(next, next + Math.max(ahead, 0)).forEach(other -> rows.add(new Row("", other)));
            rows.add(new Row(function, ahead < 0 ? "" : function));
            next += ahead + 1;
        }
        real.subList(next, real.size()).forEach(other -> rows.add(new Row("", other)));
        return rows;
    }
}
