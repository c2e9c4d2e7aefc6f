package epsim.reports.internal.result;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** What sweeping with catalogued fixes switched on showed about a cause. */
public sealed interface Remedy {
    /** One or two sentences for a report; empty if nothing was tried. */
    String describe();

    /** With all of {@code fixes} on, {@code runs} runs did not show the cause. None of them can be left out. */
    record Fixed(List<Fix> fixes, long runs) implements Remedy {
        public Fixed {
            fixes = List.copyOf(fixes);
        }

        @Override
        public String describe() {
            return "Removed by " + fixes.stream().map(Fix::describe).collect(Collectors.joining(" together with "))
                    + ".";
        }
    }

    /** The cause stays whichever fixes are on. */
    record NoneCatalogued() implements Remedy {
        @Override
        public String describe() {
            return "No catalogued fix removes it.";
        }
    }

    /** The cause came too seldom for a trial without it to mean anything. */
    record TooRare() implements Remedy {
        @Override
        public String describe() {
            return "Too rare to tell whether a catalogued fix removes it; sweep more seeds.";
        }
    }

    /** No fix was tried, as in a replay or a shard. */
    record NotTried() implements Remedy {
        @Override
        public String describe() {
            return "";
        }
    }

    /**
     * A catalogued fix.
     *
     * @param commit absent if the fix is ours and upstream has none
     * @param releases the first release with it on each branch, oldest first
     */
    record Fix(String id, Optional<String> commit, String summary, List<String> releases, KnownBug bug) {
        public Fix {
            releases = List.copyOf(releases);
        }

        public Fix(String id, Optional<String> commit, String summary, List<String> releases) {
            this(id, commit, summary, releases, KnownBug.UNDESCRIBED);
        }

        /** "ope-error-state (5799accf1, in 2.3.1 and 2.4.0)". */
        public String describe() {
            String released = releases.isEmpty() ? "in no release yet" : "in " + String.join(" and ", releases);
            return id + " (" + commit.map(hash -> hash + ", " + released).orElse("ours, not upstream") + ")";
        }
    }
}
