package epsim.scenarios.internal.shrink;

import epsim.core.Finding;
import epsim.core.Frame;
import epsim.core.Outcome;
import java.util.List;
import java.util.Optional;

/**
 * What makes two failures the same one, and what shrinking keeps: the kind, the failing function and its caller. The
 * function alone is often a helper, such as a list operation, that unrelated defects share.
 */
public record Place(Finding.Kind kind, List<String> functions) {
    private static final int FRAMES = 2;

    public Place {
        functions = List.copyOf(functions);
    }

    public static Place of(Finding.Signature signature) {
        return new Place(
                signature.kind(),
                signature.stack().stream().limit(FRAMES).map(Frame::function).toList());
    }

    public boolean matches(Finding.Signature signature) {
        return signature.kind() == kind && of(signature).equals(this);
    }

    public Optional<Finding> findIn(Outcome outcome) {
        return outcome.findings().stream()
                .filter(finding -> matches(finding.signature()))
                .findFirst();
    }

    public boolean isIn(Outcome outcome) {
        return !outcome.findings().isEmpty() && findIn(outcome).isPresent();
    }

    /** "use-after-free in dlist_remove &lt; efa_rdm_txe_release". */
    @Override
    public String toString() {
        return kind.keyword() + (functions.isEmpty() ? "" : " in " + String.join(" < ", functions));
    }
}
