package epsim.jqwik;

import epsim.core.Program;
import epsim.core.internal.Runner;
import epsim.explore.internal.generate.choices.RecordedChoices;
import epsim.explore.internal.hunt.HuntTarget;
import epsim.explore.internal.hunt.KnownFailures;

/** What the applications of one arbitrary share. */
final class ApplicationSource {
    final HuntTarget target;
    final KnownFailures known;

    /** Lends its memory to the runner of each application. */
    private final Runner first;

    ApplicationSource(HuntTarget target) {
        this.target = target;

        first = SystemProperties.runner(target.applications().blank().program(), target.options());
        known = new KnownFailures(target, SystemProperties.workers(), first);
    }

    Application generate(long seed) {
        return new Application(this, target.applications().generate(RecordedChoices.random(seed)));
    }

    Runner runnerOf(Program program) {
        return first.with(program, target.options());
    }
}
