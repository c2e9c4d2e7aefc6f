package epsim.models.internal.catalogue;

import java.util.List;
import java.util.stream.Stream;

/** Which of the listed fixes of a provider's components its model has, and which it has not. */
public final class Coverage {
    private final Catalogue catalogue;
    private final List<UpstreamFix> listed;
    private final List<String> modelledCommits;

    public Coverage(Catalogue catalogue) {
        this.catalogue = catalogue;
        listed = catalogue.components().isEmpty()
                ? List.of()
                : UpstreamFixes.of(catalogue.repository()).stream()
                        .flatMap(library -> library.fixes().stream())
                        .filter(fix -> catalogue.components().contains(fix.component()))
                        .toList();
        modelledCommits = Stream.concat(catalogue.fixes().stream(), catalogue.inherited().stream())
                .flatMap(fix -> fix.commits().stream())
                .toList();
    }

    /** The fixes of the provider's components, modelled or not, oldest first. */
    public List<UpstreamFix> listed() {
        return listed;
    }

    public boolean isModelled(UpstreamFix fix) {
        return modelledCommits.stream().anyMatch(fix::is);
    }

    /** The bugs that some covered release has and the model cannot show. */
    public List<UpstreamFix> unmodelled() {
        return listed.stream()
                .filter(fix ->
                        catalogue.releases().stream().anyMatch(each -> each.covered() && fix.affects(each.version())))
                .filter(fix -> !isModelled(fix))
                .toList();
    }

    /** The bugs that this version has and the model cannot show. A commit counts as the release that it is like. */
    public List<UpstreamFix> unmodelledIn(Revision revision) {
        boolean hasEveryFix = UpstreamFixes.of(catalogue.repository())
                .filter(library -> Catalogue.sameCommit(library.through(), revision.name()))
                .isPresent();
        if (hasEveryFix || revision.like().isEmpty()) {
            return List.of();
        }
        // A revision that is itself a listed fix has those before it too.
        int first = 0;
        for (int index = 0; index < listed.size(); index++) {
            first = listed.get(index).is(revision.name()) ? index + 1 : first;
        }
        return listed.subList(first, listed.size()).stream()
                .filter(fix -> fix.affects(revision.like().get()) && !isModelled(fix))
                .toList();
    }

    /** The same as a number, with those that the catalogue counts but does not name. */
    public int countIn(Revision revision) {
        return catalogue.unmodelledFixes()
                + (listed.isEmpty() ? 0 : unmodelledIn(revision).size());
    }
}
