package epsim.upstream.internal.confirm.report;

import epsim.core.Finding;
import epsim.core.Frame;
import epsim.formats.internal.text.Page;
import epsim.formats.internal.text.Words;
import epsim.reports.internal.result.Headline;
import epsim.upstream.internal.confirm.Confirmation;
import epsim.upstream.internal.confirm.Confirmation.Checked;
import epsim.upstream.internal.confirm.Confirmation.Sighting;
import epsim.upstream.internal.library.RealFailure;
import java.util.ArrayList;
import java.util.List;

/** The report for a person: each finding, with the real stacks beside the model's, and then the verdict. */
public final class ConfirmText {
    private ConfirmText() {}

    public static String of(Confirmation result) {
        Page page = new Page();
        page.line(0, result.subject().heading());
        page.line(0, "Model: " + result.subject().build());
        page.line(
                0,
                "Library: libfabric " + result.library().version() + ", "
                        + result.library().file() + ", watched by "
                        + (result.library().hasAsan() ? "AddressSanitizer" : "Valgrind"));
        result.findings().forEach(checked -> finding(page, checked));
        result.differences().forEach(sighting -> difference(page, sighting));
        page.blank();
        result.notes().forEach(note -> page.paragraph(0, note));
        page.paragraph(0, verdict(result));
        return page.toString();
    }

    /** One sentence, which starts with the verdict's keyword. */
    public static String verdict(Confirmation result) {
        String runs = Words.count(result.runs(), "run");
        String causes =
                result.confirmedCauses() + " of " + Words.count(result.causes().size(), "cause");
        return Words.keyword(result.verdict()) + ": "
                + switch (result.verdict()) {
                    case CONFIRMED -> "the library fails as the model does (" + causes + ", " + runs + ").";
                    case CLEAN -> "the model does not fail, and the library did not in " + runs + ".";
                    case DIFFERS -> "the library fails where the model does not (" + runs + ").";
                    case NOT_REPRODUCED -> "the library showed " + causes + " in " + runs + ".";
                };
    }

    private static void finding(Page page, Checked checked) {
        Finding model = checked.finding();
        page.blank();
        page.line(0, Headline.of(model.signature()) + ": " + Words.keyword(checked.verdict()));
        checked.real().map(Sighting::failure).ifPresent(real -> {
            page.paragraph(2, real.message());
            sideBySide(page, "", names(model.stack()), real.stack());
            model.freedAt().ifPresent(site -> sideBySide(page, ", freed in", names(site.stack()), real.freedAt()));
        });
    }

    private static void difference(Page page, Sighting sighting) {
        RealFailure real = sighting.failure();
        page.blank();
        page.line(0, real.kind().keyword() + ": only on the library");
        page.paragraph(2, real.message());
        real.stack().forEach(function -> page.line(4, function));
        if (!real.freedAt().isEmpty()) {
            page.line(2, "freed in");
            real.freedAt().forEach(function -> page.line(4, function));
        }
    }

    private static List<String> names(List<Frame> stack) {
        return stack.stream().map(Frame::function).toList();
    }

    /** A function that both stacks have is on one row. */
    private static void sideBySide(Page page, String what, List<String> model, List<String> real) {
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of("The model" + what, "The library" + what));
        int next = 0;
        for (String function : model) {
            int ahead = real.subList(next, real.size()).indexOf(function);
            real.subList(next, next + Math.max(ahead, 0)).forEach(other -> rows.add(List.of("", "  " + other)));
            rows.add(List.of("  " + function, ahead < 0 ? "" : "  " + function));
            next += ahead + 1;
        }
        real.subList(next, real.size()).forEach(other -> rows.add(List.of("", "  " + other)));
        page.table(2, rows);
    }
}
