package epsim.formats.internal.text;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;

/** Suggests what a misspelt word was meant to be. */
public final class Spelling {
    private static final int LONGEST_COMPARED = 100;
    private static final int MOST_LISTED = 12;

    private Spelling() {}

    /** The valid word that is the fewest edits away, the first of them if several are. Empty if there are none. */
    public static Optional<String> nearest(String word, Collection<String> valid) {
        String typed =
                word.substring(0, Math.min(word.length(), LONGEST_COMPARED)).toLowerCase(Locale.ROOT);
        return valid.stream().min(Comparator.comparingInt(each -> distance(typed, each.toLowerCase(Locale.ROOT))));
    }

    /** The end of an error message: all words if they are few, and the nearest unless that would be a wild guess. */
    public static String hint(String word, Collection<String> valid) {
        String all = valid.size() > 1 && valid.size() <= MOST_LISTED ? " Valid: " + String.join(", ", valid) + "." : "";
        return nearest(word, valid)
                .map(best -> all.isEmpty() || isClose(word, best) ? "Did you mean '" + best + "'?" + all : all.strip())
                .orElse("There are none.");
    }

    /** Whether the two have more in common than not. */
    private static boolean isClose(String word, String valid) {
        int longer = Math.max(word.length(), valid.length());
        return longer <= LONGEST_COMPARED
                && 2 * distance(word.toLowerCase(Locale.ROOT), valid.toLowerCase(Locale.ROOT)) <= longer;
    }

    /** Insertions, deletions, replacements and swaps of neighbours. */
    private static int distance(String from, String to) {
        int[][] edits = new int[from.length() + 1][to.length() + 1];
        for (int i = 0; i <= from.length(); i++) {
            for (int j = 0; j <= to.length(); j++) {
                if (i == 0 || j == 0) {
                    edits[i][j] = i + j;
                    continue;
                }
                int replace = edits[i - 1][j - 1] + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
                edits[i][j] = Math.min(replace, Math.min(edits[i - 1][j], edits[i][j - 1]) + 1);
                if (i > 1
                        && j > 1
                        && from.charAt(i - 1) == to.charAt(j - 2)
                        && from.charAt(i - 2) == to.charAt(j - 1)) {
                    edits[i][j] = Math.min(edits[i][j], edits[i - 2][j - 2] + 1);
                }
            }
        }
        return edits[from.length()][to.length()];
    }
}
