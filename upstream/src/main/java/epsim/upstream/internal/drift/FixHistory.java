package epsim.upstream.internal.drift;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import epsim.formats.internal.files.BadInputException;
import epsim.models.internal.catalogue.UpstreamFix;
import epsim.models.internal.catalogue.UpstreamFixes;
import epsim.models.internal.catalogue.Version;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The fixes in a clone's history, held against the bundled lists. */
public final class FixHistory {
    /** A release candidate's commits are in the release of that number. */
    private static final Pattern TAG = Pattern.compile("^(?:tags/)?v?(\\d+\\.\\d+(?:\\.\\d+)?)");

    private static final int COMMITS_PER_COMMAND = 2000;

    private FixHistory() {}

    /** The bundled lists, with the clone's other fixes added to that of its library, or as a list of their own. */
    public static List<UpstreamFixes> withBundled(Path source) {
        Checkout checkout = new Checkout(source);
        String head = checkout.resolve("HEAD")
                .orElseThrow(() -> new BadInputException(source + " has no HEAD. Check out a branch."));
        UpstreamFixes listed = UpstreamFixes.all().stream()
                .filter(library ->
                        checkout.resolve(library.fixes().get(0).commit()).isPresent())
                .findFirst()
                .orElse(new UpstreamFixes("", head, List.of()));
        List<UpstreamFix> fixes = new ArrayList<>(withReleases(checkout, notIn(listed, FixLog.read(checkout, head))));
        fixes.addAll(listed.fixes());
        return Stream.concat(
                        Stream.of(new UpstreamFixes(listed.repository(), head, fixes)),
                        UpstreamFixes.all().stream()
                                .filter(library -> !library.repository().equals(listed.repository())))
                .toList();
    }

    /** The commits after {@code from} whose messages name a kind of failure, and which the list lacks. */
    static List<UpstreamFix> unlisted(Checkout checkout, UpstreamFixes listed, String from) {
        return notIn(listed, FixLog.read(checkout, from + "..HEAD")).stream()
                .filter(fix -> fix.kind() != UpstreamFix.Kind.UNKNOWN)
                .toList();
    }

    private static List<UpstreamFix> notIn(UpstreamFixes listed, List<UpstreamFix> fixes) {
        return fixes.stream()
                .filter(fix -> listed.fixes().stream().noneMatch(known -> known.is(fix.commit())))
                .toList();
    }

    /** A backport is a tagged commit off the checked-out branch with the same subject. */
    private static List<UpstreamFix> withReleases(Checkout checkout, List<UpstreamFix> fixes) {
        ListMultimap<String, String> backports = ArrayListMultimap.create();
        for (String line : checkout.lines(
                "log", "--no-merges", "--no-show-signature", "--format=%H %s", "--tags", "--not", "HEAD")) {
            backports.put(line.substring(line.indexOf(' ') + 1), line.substring(0, line.indexOf(' ')));
        }
        Map<String, Version> firsts = firstReleases(
                checkout,
                fixes.stream()
                        .flatMap(fix -> Stream.concat(Stream.of(fix.commit()), backports.get(fix.summary()).stream()))
                        .toList());
        return fixes.stream()
                .map(fix -> new UpstreamFix(
                        fix.commit(),
                        fix.component(),
                        fix.kind(),
                        fix.since(),
                        releases(Optional.ofNullable(firsts.get(fix.commit())), backports.get(fix.summary()), firsts),
                        fix.changed(),
                        fix.named(),
                        fix.summary()))
                .toList();
    }

    private static List<Version> releases(Optional<Version> own, List<String> backports, Map<String, Version> firsts) {
        Stream<Version> earlier = backports.stream()
                .flatMap(commit -> Stream.ofNullable(firsts.get(commit)))
                .filter(version ->
                        own.map(first -> version.compareTo(first) < 0).orElse(true));
        return Stream.concat(earlier, own.stream()).sorted().distinct().toList();
    }

    private static Map<String, Version> firstReleases(Checkout checkout, List<String> commits) {
        Map<String, Version> firsts = new HashMap<>();
        for (List<String> some : Lists.partition(commits, COMMITS_PER_COMMAND)) {
            List<String> command =
                    new ArrayList<>(List.of("name-rev", "--refs=refs/tags/v[0-9]*", "--refs=refs/tags/[0-9]*"));
            command.addAll(some);
            checkout.run(command, line -> {
                Matcher tag = TAG.matcher(line.substring(line.indexOf(' ') + 1));
                if (tag.find()) {
                    Version.parse(tag.group(1))
                            .ifPresent(first -> firsts.put(line.substring(0, line.indexOf(' ')), first));
                }
            });
        }
        return firsts;
    }
}
