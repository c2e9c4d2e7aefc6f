package epsim.models.internal.catalogue;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The number of an upstream release. */
public record Version(int major, int minor, int patch) implements Comparable<Version> {
    private static final Pattern FORM = Pattern.compile("[vV]?(\\d{1,6})\\.(\\d{1,6})(?:\\.(\\d{1,6}))?");
    private static final Comparator<Version> ORDER = Comparator.comparingInt(Version::major)
            .thenComparingInt(Version::minor)
            .thenComparingInt(Version::patch);

    /** Reads {@code 2.3.1}, {@code v2.3.1} or {@code 2.3}. */
    public static Optional<Version> parse(String text) {
        Matcher form = FORM.matcher(text);
        if (!form.matches()) {
            return Optional.empty();
        }
        int patch = form.group(3) == null ? 0 : Integer.parseInt(form.group(3));
        return Optional.of(new Version(Integer.parseInt(form.group(1)), Integer.parseInt(form.group(2)), patch));
    }

    /** The release branch: {@code 2.3}. */
    public String branch() {
        return major + "." + minor;
    }

    /** Whether it has a change whose first release on each branch is given. The last covers every later release. */
    public boolean follows(List<Version> firsts) {
        return !firsts.isEmpty()
                && (compareTo(firsts.get(firsts.size() - 1)) >= 0
                        || firsts.stream()
                                .anyMatch(
                                        first -> first.major == major && first.minor == minor && first.patch <= patch));
    }

    @Override
    public int compareTo(Version other) {
        return ORDER.compare(this, other);
    }

    @Override
    public String toString() {
        return branch() + "." + patch;
    }
}
