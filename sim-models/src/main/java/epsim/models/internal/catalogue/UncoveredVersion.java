package epsim.models.internal.catalogue;

import epsim.formats.internal.text.Spelling;
import java.util.List;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Says why a model cannot run a version, and what it has instead. Numbers are near by their order, not by spelling. */
final class UncoveredVersion {
    /** A release number, and perhaps what a release candidate or a vendor's build adds: 2.3.0rc1, 2.1.0amzn5.0. */
    private static final Pattern NUMBER = Pattern.compile("(v?\\d{1,6}\\.\\d{1,6}(?:\\.\\d{1,6})?)(.*)");

    private final Catalogue catalogue;
    private final NavigableSet<Version> covered;

    UncoveredVersion(Catalogue catalogue) {
        this.catalogue = catalogue;
        covered = catalogue.releases().stream()
                .filter(Release::covered)
                .map(Release::version)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** {@code name} is what the user typed, in lower case. */
    String explain(String name) {
        Matcher number = NUMBER.matcher(name.matches("v?\\d{1,2}") ? name + ".0" : name);
        if (number.matches() && !covered.isEmpty()) {
            Version version = Version.parse(number.group(1)).orElseThrow();
            String what = number.group(2).isEmpty()
                    ? "release " + version + why(version)
                    : "'" + name + "', since it follows only upstream's final releases";
            return "the " + catalogue.provider() + " model does not cover " + what + ". " + nearest(version)
                    + seeList();
        }
        List<String> names = Stream.concat(
                        Stream.of(Catalogue.LATEST, Catalogue.MAIN),
                        catalogue.revisions().stream().map(Revision::name))
                .distinct()
                .toList();
        if (name.matches("[0-9a-f]{7,40}") && !covered.isEmpty()) {
            return "the " + catalogue.provider() + " model does not cover the commit " + name
                    + ". Name the release before it, which 'git describe --tags " + name + "' gives." + seeList();
        }
        return catalogue.provider() + " has no version '" + name + "'. " + Spelling.hint(name, names)
                + (covered.isEmpty() ? "" : " A release number such as " + covered.last() + " will do too.");
    }

    private String why(Version version) {
        History history = catalogue.history();
        if (history.releases().contains(version)) {
            return "";
        }
        Optional<String> source = history.sourceDate().map(date -> "the source that it follows, which ends on " + date);
        return history.newer().stream()
                .filter(newer -> newer.version().equals(version))
                .findFirst()
                .map(newer -> ". That came out on " + newer.date()
                        + source.map(text -> ", after " + text).orElse(""))
                .or(() -> source.map(text -> ". There is no such release in " + text))
                .orElse("");
    }

    private String nearest(Version version) {
        List<String> around = Stream.of(covered.floor(version), covered.ceiling(version))
                .filter(Objects::nonNull)
                .map(String::valueOf)
                .distinct()
                .toList();
        boolean mainIsNearer =
                version.compareTo(covered.last()) > 0 && !catalogue.main().equals(catalogue.latest());
        return "The nearest that it covers " + (around.size() == 1 ? "is " : "are ") + String.join(" and ", around)
                + (mainIsNearer ? ", and after that 'main'." : ".");
    }

    private String seeList() {
        return " 'epsim list " + catalogue.provider() + "' shows all its versions.";
    }
}
