package epsim.bench.internal;

import static com.google.common.base.Preconditions.checkArgument;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;

/** A Markdown table. */
final class Table {
    private final int columns;
    private final StringBuilder text = new StringBuilder();

    Table(String... headings) {
        columns = headings.length;
        add(headings);
        text.append("|---".repeat(columns)).append("|\n");
    }

    void add(String... cells) {
        checkArgument(cells.length == columns, "a row needs %s cells", columns);
        text.append("| ").append(String.join(" | ", cells)).append(" |\n");
    }

    String markdown() {
        return text.toString();
    }

    /** Three significant digits. */
    static String number(double value) {
        BigDecimal rounded = BigDecimal.valueOf(value).round(new MathContext(3)).stripTrailingZeros();
        return String.format(Locale.ROOT, "%,." + Math.max(0, rounded.scale()) + "f", rounded);
    }

    static String millis(double seconds) {
        return number(seconds * 1e3) + " ms";
    }

    static String target(String target, boolean met) {
        return target + (met ? ": met" : ": **missed**");
    }
}
