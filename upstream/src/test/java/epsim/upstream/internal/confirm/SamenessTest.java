package epsim.upstream.internal.confirm;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import epsim.core.Finding;
import epsim.core.Finding.Kind;
import epsim.core.Frame;
import epsim.upstream.internal.library.RealFailure;
import epsim.upstream.internal.plan.Calls;
import epsim.upstream.internal.plan.SymbolTable;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.junit.jupiter.api.Test;

class SamenessTest {
    private static final Sameness NAMED =
            new Sameness(new SymbolTable(Set.of("release", "on_error", "ep_close", "cq_close", "poll", "helper")));
    private static final Sameness STRIPPED = new Sameness(new SymbolTable(Set.of()));
    private static final String CLOSE = "fi_close ep";

    private static final ModelFailure IN_RELEASE = model("dlist_remove release inlined ep_close fi_close");

    private static List<String> words(String text) {
        return Splitter.on(' ').omitEmptyStrings().splitToList(text);
    }

    private static List<Frame> frames(String names) {
        return words(names).stream().map(name -> new Frame(name, "a.c")).toList();
    }

    private static ModelFailure model(String stack) {
        Optional<Finding.Site> freed = Optional.of(new Finding.Site("other", "freed", frames("ep_close fi_close")));
        return new ModelFailure(
                new Finding(Kind.USE_AFTER_FREE, "", "closer", frames(stack), freed, Optional.empty(), List.of()),
                new Calls(List.of(CLOSE)));
    }

    private static RealFailure real(Kind kind, String stack, String freedAt, String call) {
        return new RealFailure(
                kind, "", words(stack), words(freedAt), new Calls(List.of(call)), List.of(), OptionalInt.empty());
    }

    private static RealFailure real(String stack) {
        return real(Kind.USE_AFTER_FREE, stack, "ep_close", CLOSE);
    }

    @Test
    void inlinedFunctionsMakeNoDifference() {
        assertThat(NAMED.among(List.of(IN_RELEASE), real("release ep_close"))).containsExactly(IN_RELEASE);
    }

    @Test
    void anotherKindFunctionCallerFreeOrCallIsAnotherFailure() {
        assertThat(List.of(
                        real(Kind.NULL_DEREFERENCE, "release ep_close", "", CLOSE),
                        real("on_error ep_close"),
                        real("release poll"),
                        real(Kind.USE_AFTER_FREE, "release ep_close", "cq_close", CLOSE),
                        real(Kind.USE_AFTER_FREE, "release ep_close", "ep_close", "fi_cq_read cq")))
                .allSatisfy(real ->
                        assertThat(NAMED.among(List.of(IN_RELEASE), real)).isEmpty());
    }

    @Test
    void aFailureInACalleeCountsOnlyIfTheModelHasNoneThere() {
        ModelFailure deeper = model("helper release ep_close fi_close");
        RealFailure real = real("helper release ep_close");

        assertThat(NAMED.among(List.of(IN_RELEASE), real)).containsExactly(IN_RELEASE);
        assertThat(NAMED.among(List.of(IN_RELEASE, deeper), real)).containsExactly(deeper);
    }

    @Test
    void withoutSymbolsTheCallAndItsObjectDecide() {
        assertThat(STRIPPED.among(List.of(IN_RELEASE), real(Kind.USE_AFTER_FREE, "", "", CLOSE)))
                .containsExactly(IN_RELEASE);
        assertThat(STRIPPED.among(List.of(IN_RELEASE), real(Kind.USE_AFTER_FREE, "", "", "fi_close cq")))
                .isEmpty();
    }
}
