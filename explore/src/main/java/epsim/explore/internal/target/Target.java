package epsim.explore.internal.target;

import epsim.core.Options;
import epsim.core.Program;
import epsim.core.internal.Runner;
import epsim.reports.internal.result.Subject;
import epsim.scenarios.internal.language.Expectation;
import java.util.List;
import java.util.Optional;

/** What a sweep runs. The defaults describe a bare program, which has no versions, fixes or expectations. */
public interface Target {
    Subject subject();

    Program program();

    Options options();

    static Target of(String name, Program program, Options options) {
        record Bare(Subject subject, Program program, Options options) implements Target {}
        return new Bare(Subject.named(name), program, options);
    }

    /** The scenario behind it. */
    default Optional<ScenarioTarget> scenario() {
        return Optional.empty();
    }

    /** What must be seen, since it is not fixed in this build. */
    default List<Expectation> expectations() {
        return List.of();
    }

    /** Those of the expectations that are failures. */
    default List<Expectation.Failure> expectedFailures() {
        return expectations().stream()
                .filter(Expectation.Failure.class::isInstance)
                .map(Expectation.Failure.class::cast)
                .toList();
    }

    default Runner newRunner() {
        return new Runner(program(), options());
    }
}
