package epsim.upstream.internal.plan;

import java.util.List;
import java.util.Optional;

/**
 * The calls that one thread has made, as the scheduler spells them: {@code fi_close ep}. Both the model's run and the
 * library's have these, so they say where a failure happened even without a stack.
 */
public record Calls(List<String> all) {
    public Calls {
        all = List.copyOf(all);
    }

    static boolean isPoll(String call) {
        return call.matches("fi_(cq_s?|eq_|cntr_)read.*");
    }

    /** Empty if there is none. */
    public String last() {
        return all.isEmpty() ? "" : all.get(all.size() - 1);
    }

    /** The last one's function alone. */
    public String lastFunction() {
        return last().replaceFirst(" .*", "");
    }

    /** The library may need more or fewer polls than the model, so this passes over them. */
    public Optional<String> lastButPolls() {
        return all.stream()
                .filter(call -> !isPoll(call) && !call.equals("locks"))
                .reduce((earlier, later) -> later);
    }
}
