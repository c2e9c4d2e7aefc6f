package epsim.triage.internal.logs;

import com.google.common.collect.ImmutableList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;

/** What happens to a log between the tool and the issue tracker, in the order in which it happens. */
enum Mess {
    LOST_HASH,
    CHATTER,
    COLOUR,
    APPLICATION_TAG,
    RANK_TAG,
    WRAPPING,
    TIMESTAMP,
    QUOTING,
    COLLAPSED_SPACES,
    CRLF;

    private static final ImmutableList<String> CHATTER_LINES = ImmutableList.of(
            "--Type <RET> for more, q to quit, c to continue without paging--",
            "---Type <return> to continue, or q <return> to quit---",
            "Missing separate debuginfos, use: dnf debuginfo-install glibc-2.28-211.el8.x86_64",
            "Reading symbols from /usr/lib/librelay.so.1...",
            "```");

    String apply(String log, Random random) {
        int width = 72 + random.nextInt(60);
        String rank = List.of("[1,3]<stderr>:", "3: ", "[3] ").get(random.nextInt(3));
        return log.lines()
                .map(line -> switch (this) {
                    case LOST_HASH -> line.replaceFirst("#(?=\\d+:? )", "");
                    case CHATTER ->
                        random.nextInt(4) == 0
                                ? CHATTER_LINES.get(random.nextInt(CHATTER_LINES.size())) + "\n" + line
                                : line;
                    case COLOUR -> line.replaceAll("\\w+_\\w+", "\033[1;33m$0\033[m");
                    case APPLICATION_TAG -> "relay INFO | " + line;
                    case RANK_TAG -> random.nextInt(4) == 0 ? line : rank + line;
                    case WRAPPING -> line.contains("\033") ? line : line.replaceAll("(.{" + width + "})(?=.)", "$1\n");
                    case TIMESTAMP -> "2024-03-01T10:15:30.1234567Z " + line;
                    case QUOTING -> "> " + line;
                    case COLLAPSED_SPACES -> line.strip().replaceAll(" +", " ");
                    case CRLF -> line + "\r";
                })
                .collect(Collectors.joining("\n", "", "\n"));
    }
}
