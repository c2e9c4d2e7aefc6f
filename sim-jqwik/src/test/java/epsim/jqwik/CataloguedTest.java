package epsim.jqwik;

import static epsim.jqwik.SimAssertions.assertCatalogued;

import epsim.core.Options;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** No legal application has a failure that is not catalogued. A nightly job deepens this with -Depsim.depth. */
@Sweep
class CataloguedTest extends SavesInTarget {
    @Provide
    Arbitrary<Execution> efa() {
        return latest("efa");
    }

    @Provide
    Arbitrary<Execution> tcp() {
        return latest("tcp");
    }

    @Provide
    Arbitrary<Execution> rxm() {
        return latest("rxm");
    }

    @Property(tries = 320)
    void onEfa(@ForAll("efa") Execution execution) {
        assertCatalogued(execution);
    }

    @Property(tries = 320)
    void onTcp(@ForAll("tcp") Execution execution) {
        assertCatalogued(execution);
    }

    @Property(tries = 320)
    void onRxm(@ForAll("rxm") Execution execution) {
        assertCatalogued(execution);
    }

    /** Under glibc's allocator one bug crashes in more places than its scenario can show. */
    private static Arbitrary<Execution> latest(String provider) {
        return Applications.of(provider)
                .withOptions(Options.defaults().withMemory(Options.Memory.ASAN))
                .executions();
    }
}
