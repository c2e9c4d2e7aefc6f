package epsim.models.internal.catalogue;

import com.google.common.collect.ImmutableSet;
import epsim.formats.internal.text.Spelling;
import epsim.models.Build;
import epsim.models.Provider;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A provider's releases and fixes.
 *
 * @param repository upstream's {@code owner/name}; empty for a provider without a catalogue
 * @param revisions the catalogued commits that are no release and no fix
 * @param fixes oldest first
 * @param inherited fixes of shared code that all of this provider's releases have: they are in every build, and no user can switch them off
 * @param components the parts of the library that the provider runs
 * @param unmodelledFixes how many known bugs the model cannot show, besides those that {@link Coverage} names
 */
public record Catalogue(
        String provider,
        String repository,
        String latest,
        String main,
        List<String> components,
        int unmodelledFixes,
        List<Release> releases,
        History history,
        List<Revision> revisions,
        List<Fix> fixes,
        List<Fix> inherited) {

    public static final String LATEST = "latest";
    static final String MAIN = "main";
    private static final int SHORTEST_COMMIT = 7;

    /** Reads the provider's file. It takes milliseconds, so keep the result. */
    public static Catalogue of(Provider provider) {
        return provider.catalogue()
                .map(file -> CatalogueFile.read(provider.name(), file))
                .orElseGet(() -> new Catalogue(
                        provider.name(),
                        "",
                        LATEST,
                        LATEST,
                        List.of(),
                        0,
                        List.of(),
                        History.UNKNOWN,
                        List.of(new Revision(LATEST, new Build("", Set.of()), Optional.empty())),
                        List.of(),
                        List.of()));
    }

    /**
     * Looks up a release, a catalogued commit, {@code latest} or {@code main}.
     *
     * @throws CatalogueException if there is none, or the model does not cover it
     */
    public Revision revision(String version) {
        String typed = version.strip().toLowerCase(Locale.ROOT);
        String name = typed.equals(LATEST) ? latest : typed.equals(MAIN) ? main : typed;
        Optional<Version> number = Version.parse(name);
        for (Release release : releases) {
            if (release.covered() && number.equals(Optional.of(release.version()))) {
                return new Revision(
                        release.version().toString(),
                        build(release.generation(), fix -> fix.isIn(release.version())),
                        number);
            }
        }
        return revisions.stream()
                .filter(revision -> revision.name().equals(name) || sameCommit(revision.name(), name))
                .findFirst()
                .or(() -> fixes.stream()
                        .filter(fix -> fix.commit()
                                .filter(commit -> sameCommit(commit, name))
                                .isPresent())
                        .findFirst()
                        .map(this::revisionAt))
                .orElseThrow(() -> new CatalogueException(new UncoveredVersion(this).explain(name)));
    }

    /**
     * The version with some fixes switched on, together with all that they need, and others off.
     *
     * @throws CatalogueException for an unknown name or an impossible combination
     */
    public Revision resolve(String version, Collection<String> with, Collection<String> without) {
        Revision base = revision(version);
        String generation = base.build().generation();
        Set<String> changes = new HashSet<>(base.build().changes());
        List<Fix> removed = without.stream().map(name -> applicable(name, base)).toList();
        removed.forEach(fix -> changes.remove(fix.id()));
        for (String name : with) {
            Fix fix = applicable(name, base);
            if (removed.contains(fix)) {
                throw new CatalogueException("the fix " + fix.id() + " is switched both on and off. Drop one of them.");
            }
            withFix(base.build(), fix).changes().stream()
                    .filter(id -> !base.build().has(id)
                            && removed.stream().noneMatch(off -> off.id().equals(id)))
                    .forEach(changes::add);
        }
        Build build = build(generation, fix -> changes.contains(fix.id()));
        for (Fix fix : fixes) {
            for (String need : fix.needs()) {
                if (build.has(fix.id()) && !build.has(need) && fix(need).isMissingFrom(build)) {
                    throw new CatalogueException("the fix " + fix.id() + " needs " + need + ". Switch " + need
                            + " on, or " + fix.id() + " off.");
                }
            }
        }
        return new Revision(base.name(), build, base.like());
    }

    /** The build with this fix and all that it needs. */
    public Build withFix(Build build, Fix fix) {
        Build result = build;
        for (String need : fix.needs()) {
            if (!result.has(need) && fix(need).isMissingFrom(result)) {
                result = withFix(result, fix(need));
            }
        }
        Build needed = result;
        return build(build.generation(), each -> each.equals(fix) || needed.has(each.id()));
    }

    /** The build without this fix and all that need it. */
    public Build withoutFix(Build build, Fix fix) {
        Build result = build(build.generation(), each -> !each.equals(fix) && build.has(each.id()));
        for (Fix other : fixes) {
            if (result.has(other.id()) && other.needs().contains(fix.id())) {
                result = withoutFix(result, other);
            }
        }
        return result;
    }

    /** The switches that could be added to a build, oldest first. */
    public List<Fix> missingFrom(Build build) {
        return fixes.stream().filter(fix -> fix.isMissingFrom(build)).toList();
    }

    /**
     * Looks up a fix by its id or by any of its commits.
     *
     * @throws CatalogueException if there is none
     */
    public Fix fix(String idOrCommit) {
        String name = idOrCommit.strip().toLowerCase(Locale.ROOT);
        return fixes.stream()
                .filter(fix ->
                        fix.id().equals(name) || fix.commits().stream().anyMatch(commit -> sameCommit(commit, name)))
                .findFirst()
                .orElseThrow(() -> new CatalogueException(
                        provider + " has no fix '" + idOrCommit + "'. " + Spelling.hint(name, fixNames())));
    }

    private Build build(String generation, Predicate<Fix> included) {
        return new Build(
                generation,
                Stream.concat(inherited.stream(), fixes.stream().filter(included))
                        .filter(fix -> fix.appliesTo(generation))
                        .map(Fix::id)
                        .collect(ImmutableSet.toImmutableSet()));
    }

    static Set<String> idsOf(List<Fix> fixes, Predicate<Fix> included) {
        return fixes.stream().filter(included).map(Fix::id).collect(ImmutableSet.toImmutableSet());
    }

    private Revision revisionAt(Fix last) {
        String generation = last.generation()
                .or(() -> releases.stream()
                        .filter(release -> release.covered() && last.isIn(release.version()))
                        .findFirst()
                        .map(Release::generation))
                .orElseGet(() -> revision(LATEST).build().generation());
        List<Fix> earlier = fixes.subList(0, fixes.indexOf(last) + 1);
        return new Revision(
                last.commit().orElseThrow(),
                build(generation, fix -> fix.kind() != Fix.Kind.OURS && earlier.contains(fix)),
                releases.stream()
                        .map(Release::version)
                        .filter(version -> !last.isIn(version))
                        .max(Comparator.naturalOrder()));
    }

    private Fix applicable(String name, Revision base) {
        Fix fix = fix(name);
        if (!fix.appliesTo(base.build().generation())) {
            throw new CatalogueException("the fix " + fix.id() + " is for " + provider + "'s "
                    + fix.generation().orElseThrow() + " code, and " + base.name() + " has "
                    + base.build().generation() + ". Choose another version, or leave the fix out.");
        }
        return fix;
    }

    private List<String> fixNames() {
        return Stream.concat(fixes.stream().map(Fix::id), fixes.stream().flatMap(fix -> fix.commit().stream()))
                .toList();
    }

    static boolean sameCommit(String one, String other) {
        return Math.min(one.length(), other.length()) >= SHORTEST_COMMIT
                && (one.startsWith(other) || other.startsWith(one));
    }
}
