package epsim.upstream.internal.confirm;

import epsim.formats.internal.text.Words;
import epsim.upstream.internal.confirm.Confirmation.Checked;
import epsim.upstream.internal.export.Export;
import epsim.upstream.internal.library.Library;
import epsim.upstream.internal.library.RealRun;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** What a verdict does not cover, a sentence each. */
final class Notes {
    private Notes() {}

    static List<String> of(
            Export export, Library library, List<List<Checked>> causes, Collection<RealRun> runs, boolean timeLeft) {
        List<String> notes = new ArrayList<>(export.steeredLimits());
        List<Checked> missed = causes.stream()
                .flatMap(List::stream)
                .filter(checked -> checked.sought() && checked.real().isEmpty())
                .toList();
        if (library.functions().isEmpty()) {
            notes.add(library.file() + " has no symbol table. Failures are compared by their kind and by the call that"
                    + " they happen in, and a pool's slot that is released twice goes unseen. For stacks, name a build"
                    + " that is not stripped with --libfabric; conda-forge's are not.");
        }
        missed.stream()
                .map(Checked::finding)
                .filter(finding -> !Sameness.isObservable(finding))
                .map(finding -> "No run on the library can show a finding of the kind "
                        + finding.kind().keyword() + ".")
                .distinct()
                .forEach(notes::add);
        long cutShort = runs.stream().filter(RealRun::wasCutShort).count();
        if (cutShort > 0) {
            notes.add(Words.count(cutShort, "run") + " on the library ended without a result.");
        }
        if (causes.isEmpty() || !missed.isEmpty()) {
            long strayed = runs.stream().filter(run -> !run.followedPlan()).count();
            if (strayed > 0) {
                notes.add("In " + Words.count(strayed, "run") + " the library could not make every move of the model.");
            }
            if (!timeLeft) {
                notes.add("The search was cut short. A longer --time tries more schedules.");
            }
        }
        return notes;
    }
}
