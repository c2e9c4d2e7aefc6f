package epsim.explore.internal.identity;

import epsim.core.BrokenInvariant;
import epsim.core.Finding;
import epsim.core.Frame;
import epsim.core.Outcome;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Where a failure happens: the kind, the failing function and its caller. The
 * function alone is often a helper, such as a list operation, that unrelated defects share.
 *
 * @param rule for a broken rule of the API, which one; all are found in the same function
 */
public record Place(Finding.Kind kind, List<String> functions, Optional<String> rule) {
    static final int FRAMES = 2;
    private static final Pattern RULE = Pattern.compile("rule [A-Z]\\d+\\b");

    public Place {
        functions = List.copyOf(functions);
    }

    public static Place of(Finding finding) {
        return of(finding.signature(), ruleOf(finding));
    }

    public static Place of(Finding.Signature signature, Optional<String> rule) {
        return new Place(
                signature.kind(),
                signature.stack().stream().limit(FRAMES).map(Frame::function).toList(),
                rule);
    }

    /** The words of the message that name a rule: "rule C4". */
    public static Optional<String> ruleOf(Finding finding) {
        return finding.kind() == Finding.Kind.CONTRACT || finding.kind() == Finding.Kind.MISUSE
                ? RULE.matcher(finding.message())
                        .results()
                        .map(MatchResult::group)
                        .findFirst()
                : Optional.empty();
    }

    /** Whether it says nothing of the cause: a hang or a wrong result shows where the application waits or checks. */
    public boolean isVague() {
        return kind == Finding.Kind.HANG || kind == Finding.Kind.ASSERTION;
    }

    /** Whether kind and functions agree. A signature says nothing of the rule. */
    public boolean matches(Finding.Signature signature) {
        return of(signature, rule).equals(this);
    }

    public Optional<Finding> findIn(Outcome outcome) {
        return outcome.findings().stream()
                .filter(finding -> of(finding).equals(this))
                .findFirst();
    }

    /** The key of the run's first broken invariant. A race is there whether or not anything was damaged. */
    public Optional<String> firstDamageIn(Outcome outcome) {
        return firstDamage(kind, outcome);
    }

    static Optional<String> firstDamage(Finding.Kind kind, Outcome outcome) {
        return outcome.brokenInvariant()
                .filter(unused -> kind != Finding.Kind.DATA_RACE)
                .map(BrokenInvariant::key);
    }

    public boolean isIn(Outcome outcome) {
        return !outcome.findings().isEmpty() && findIn(outcome).isPresent();
    }

    /** "use-after-free in dlist_remove &lt; efa_rdm_txe_release". */
    @Override
    public String toString() {
        String where = functions.isEmpty() ? "" : " in " + String.join(" < ", functions);
        return kind.keyword() + rule.map(name -> " against " + name).orElse(where);
    }
}
