package epsim.jqwik;

import static epsim.jqwik.SimAssertions.assertCatalogued;
import static epsim.jqwik.SimAssertions.assertClean;

import epsim.models.internal.catalogue.Catalogue;
import epsim.models.internal.catalogue.Fix;
import epsim.models.internal.catalogue.Providers;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.Tag;
import net.jqwik.api.lifecycle.AddLifecycleHook;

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
    Arbitrary<Execution> direct() {
        return latest("efa-direct");
    }

    @Provide
    Arbitrary<Execution> shm() {
        return latest("shm");
    }

    @Provide
    Arbitrary<Execution> rxm() {
        return latest("rxm");
    }

    @Provide
    Arbitrary<Execution> mendedRxm() {
        Providers providers = Providers.load();
        Catalogue catalogue = providers.catalogue(providers.named("rxm"));
        Applications mended = Applications.of("rxm");
        for (Fix fix :
                catalogue.missingFrom(catalogue.revision(Catalogue.LATEST).build())) {
            mended = mended.withFix(fix.id());
        }
        return mended.executions();
    }

    @Provide
    Arbitrary<Execution> ucp() {
        return latest("ucp");
    }

    @AddLifecycleHook(NeedsContinuations.class)
    @Property(tries = 1000)
    void onUcp(@ForAll("ucp") Execution execution) {
        assertCatalogued(execution);
    }

    @AddLifecycleHook(NeedsContinuations.class)
    @Property(tries = 1000)
    @Tag("deep")
    void onEfa(@ForAll("efa") Execution execution) {
        assertCatalogued(execution);
    }

    @AddLifecycleHook(NeedsContinuations.class)
    @Property(tries = 1000)
    @Tag("deep")
    void onTcp(@ForAll("tcp") Execution execution) {
        assertCatalogued(execution);
    }

    @AddLifecycleHook(NeedsContinuations.class)
    @Property(tries = 1000)
    @Tag("deep")
    void onRxm(@ForAll("rxm") Execution execution) {
        assertCatalogued(execution);
    }

    @AddLifecycleHook(NeedsContinuations.class)
    @Property(tries = 500)
    @Tag("deep")
    void onEfaDirect(@ForAll("direct") Execution execution) {
        assertCatalogued(execution);
    }

    @AddLifecycleHook(NeedsContinuations.class)
    @Property(tries = 500)
    @Tag("deep")
    void onShm(@ForAll("shm") Execution execution) {
        assertCatalogued(execution);
    }

    /** Each open bug of rxm has a fix of ours, so nothing can hide behind one here. */
    @Property(tries = 500)
    void rxmIsCleanWithOurFixes(@ForAll("mendedRxm") Execution execution) {
        assertClean(execution);
    }

    private static Arbitrary<Execution> latest(String provider) {
        return Applications.of(provider).executions();
    }
}
