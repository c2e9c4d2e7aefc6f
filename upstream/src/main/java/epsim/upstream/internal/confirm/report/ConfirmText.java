package epsim.upstream.internal.confirm.report;

import epsim.core.Finding;
import epsim.core.Frame;
import epsim.formats.internal.text.Page;
import epsim.formats.internal.text.Words;
import epsim.reports.internal.result.Headline;
import epsim.reports.internal.result.StackPair;
import epsim.upstream.internal.confirm.Confirmation;
import epsim.upstream.internal.confirm.Confirmation.Checked;
import epsim.upstream.internal.confirm.Confirmation.Sighting;
import epsim.upstream.internal.library.Library;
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
        page.line(0, "Library: " + library(result.library()));
        result.findingsTried().forEach(checked -> finding(page, checked));
        result.differences().forEach(sighting -> difference(page, sighting));
        page.blank();
        notes(result).forEach(note -> page.paragraph(0, note));
        page.paragraph(0, verdict(result));
        return page.toString();
    }

    /** What was not checked, a sentence each. */
    static List<String> notes(Confirmation result) {
        List<String> notes = new ArrayList<>(result.notes());
        int others = result.findings().size() - result.findingsTried().size();
        if (others > 0) {
            notes.add(0, "Not looked for: " + Words.count(others, "further finding") + " of a confirmed cause.");
        }
        return notes;
    }

    static String library(Library library) {
        return library.name() + " " + library.version() + ", " + library.file() + ", watched by "
                + (library.hasAsan() ? "AddressSanitizer" : "Valgrind");
    }

    /** One sentence, which starts with the verdict's keyword. */
    public static String verdict(Confirmation result) {
        String runs = Words.count(result.runs(), "run");
        String causes =
                result.confirmedCauses() + " of " + Words.count(result.causes().size(), "cause");
        return Words.keyword(result.verdict()) + ": "
                + switch (result.verdict()) {
                    case CONFIRMED -> "the library fails as the model does (" + runs + ").";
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
        if (real.stack().isEmpty()
                && real.stuck().isEmpty()
                && !real.calls().all().isEmpty()) {
            page.line(2, "The last call was " + real.calls().last() + ".");
        }
        real.stack().forEach(function -> page.line(4, function));
        if (!real.freedAt().isEmpty()) {
            page.line(2, "freed in");
            real.freedAt().forEach(function -> page.line(4, function));
        }
    }

    static List<String> names(List<Frame> stack) {
        return stack.stream().map(Frame::function).toList();
    }

    private static void sideBySide(Page page, String what, List<String> model, List<String> real) {
        if (model.isEmpty() && real.isEmpty()) {
            return;
        }
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of("The model" + what, "The library" + what));
        new StackPair(model, real).rows().forEach(row -> rows.add(List.of("  " + row.model(), "  " + row.real())));
        page.table(2, rows);
    }
}
