package epsim.explore.internal.identity;

import epsim.core.Finding;
import epsim.core.Frame;
import epsim.core.Outcome;
import java.util.List;
import java.util.Optional;

/**
 * Where a failure happens: the kind, the failing function and its caller. The
 * function alone is often a helper, such as a list operation, that unrelated defects share.
 *
 * @param detail see {@link Finding#detail}
 */
public record Place(Finding.Kind kind, List<String> functions, String detail) {
    private static final int FRAMES = 2;

    public Place {
        functions = List.copyOf(functions);
    }

    public static Place of(Finding finding) {
        return of(finding.signature());
    }

    public static Place of(Finding.Signature signature) {
        return new Place(
                signature.kind(),
                signature.stack().stream().limit(FRAMES).map(Frame::function).toList(),
                signature.detail());
    }

    /** The rule of the API that was broken: "rule C4". */
    public Optional<String> rule() {
        return Optional.of(detail).filter(text -> text.startsWith("rule "));
    }

    /** Whether it says little of the cause: a hang or a wrong result shows where the application waits or checks. */
    public boolean isVague() {
        return kind == Finding.Kind.HANG || kind == Finding.Kind.ASSERTION;
    }

    /** Whether kind, functions and detail agree, in whichever step. */
    public boolean matches(Finding.Signature signature) {
        return of(signature).equals(this);
    }

    public Optional<Finding> findIn(Outcome outcome) {
        return outcome.findings().stream()
                .filter(finding -> of(finding).equals(this))
                .findFirst();
    }

    /** The key of the run's first broken invariant, if that is likely to be the cause of this failure. */
    public Optional<String> firstDamageIn(Outcome outcome) {
        return Damage.before(kind, outcome).filter(key -> Damage.joins(kind, key));
    }

    public boolean isIn(Outcome outcome) {
        return !outcome.findings().isEmpty() && findIn(outcome).isPresent();
    }

    /** "use-after-free in dlist_remove &lt; efa_rdm_txe_release". */
    @Override
    public String toString() {
        String where = functions.isEmpty() ? "" : " in " + String.join(" < ", functions);
        return kind.keyword()
                + rule().map(name -> " against " + name).orElse(where + (detail.isEmpty() ? "" : " (" + detail + ")"));
    }
}
