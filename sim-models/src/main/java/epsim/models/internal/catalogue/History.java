package epsim.models.internal.catalogue;

import java.time.LocalDate;
import java.util.List;
import java.util.Optional;

/**
 * What a catalogue knows of its library's releases, whether or not the model covers them.
 *
 * @param releases every release in the source
 * @param latestDate when the release that {@code latest} stands for came out
 * @param sourceDate the day of the last commit that was read. Fixes and open bugs are as of then
 * @param newer the releases that are known to have come after that day, oldest first
 */
public record History(
        List<Version> releases, Optional<LocalDate> latestDate, Optional<LocalDate> sourceDate, List<Newer> newer) {
    static final History UNKNOWN = new History(List.of(), Optional.empty(), Optional.empty(), List.of());

    /** A release whose source has not been read. */
    public record Newer(Version version, LocalDate date) {}
}
