package epsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableSet;
import epsim.core.Finding;
import epsim.core.Options;
import epsim.core.Outcome;
import epsim.core.Simulator;
import epsim.explore.internal.generate.Applications;
import epsim.explore.internal.generate.choices.RecordedChoices;
import epsim.explore.internal.generate.fabric.FabricGenerator;
import epsim.explore.internal.target.ScenarioTarget;
import epsim.models.fabric.Domain;
import epsim.models.internal.catalogue.Providers;
import epsim.scenarios.internal.language.Keys;
import epsim.scenarios.internal.language.Name;
import epsim.scenarios.internal.language.Scenario;
import epsim.scenarios.internal.language.Step;
import epsim.scenarios.internal.language.StepKind;
import epsim.scenarios.internal.language.Steps;
import epsim.scenarios.internal.language.read.ScenarioLoader;
import epsim.scenarios.internal.language.write.ScenarioWriter;
import epsim.scenarios.internal.recipe.Overrides;
import epsim.scenarios.internal.recipe.Recipe;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A generated application is exported, the program is recorded, and the recording gets the application's verdict. */
@Tag("deep")
class RecordRoundTripIT extends RecordFixture {
    private static final int FIRST_SEED = Integer.getInteger("epsim.record.first", 0);
    private static final int APPLICATIONS = Integer.getInteger("epsim.record.applications", 4);
    private static final int SEEDS = 100;
    private static final Providers MODELS = Providers.load();

    /** A recording is of one run, so it has neither the other branches of a choice nor a fault that did not strike. */
    private static final ImmutableSet<StepKind> CHOICES = ImmutableSet.of(StepKind.MAYBE, StepKind.ONE_OF);

    @ParameterizedTest
    @ValueSource(strings = {"tcp", "rxm"})
    void theRecordingHasTheVerdictOfItsApplication(String provider) throws Exception {
        List<Scenario> applications = generate(provider);
        List<String> programs = new ArrayList<>();
        for (Scenario application : applications) {
            String file = "generated-" + programs.size() + ".yaml";
            write(file, ScenarioWriter.write(application));
            programs.add("FI_OFI_RXM_MSG_RX_SIZE=16 '" + exported(file) + "' 1 10");
        }

        Ran ran = recordEach(programs);

        assertThat(ran.status()).as(ran.err()).isZero();
        SoftAssertions all = new SoftAssertions();
        for (int index = 0; index < applications.size(); index++) {
            Scenario recording = new ScenarioLoader(MODELS).load(folder.resolve("app." + index + ".yaml"));
            all.assertThat(verdictOf(recording))
                    .as(read("generated-" + index + ".yaml") + read("app." + index + ".yaml"))
                    .isEqualTo(verdictOf(applications.get(index)));
        }
        all.assertAll();
    }

    private static List<Scenario> generate(String provider) {
        ScenarioTarget blank = Applications.blank(provider, Overrides.NONE.withVersion("1.17.0"), MODELS);
        Applications generator = new Applications(
                blank, FabricGenerator.of(blank.provider(), blank.build()).orElseThrow());
        return IntStream.iterate(FIRST_SEED, seed -> seed + 1)
                .mapToObj(seed -> generator.generate(RecordedChoices.random(seed)).application().toBuilder()
                        .title("Generated from seed " + seed)
                        .build())
                .filter(application -> !Steps.areFaulty(application)
                        && Steps.of(application).stream()
                                .noneMatch(step -> CHOICES.contains(step.kind())
                                        || step.all(Keys.PROGRESS).contains(Domain.Progress.CONTROL_UNIFIED)))
                .filter(application -> seesAllThatPeersDo(Steps.of(application)))
                .limit(APPLICATIONS)
                .toList();
    }

    /** No recording can have a request that was never read, a message never received, or an access without an entry. */
    private static boolean seesAllThatPeersDo(List<Step> steps) {
        List<Name> awaited = steps.stream()
                .filter(step -> step.kind() == StepKind.WAIT && !step.has(Keys.GIVE_UP_AFTER))
                .flatMap(step -> step.all(Keys.FOR).stream())
                .toList();
        Predicate<Step> isAwaitedReceive = step -> step.kind() == StepKind.RECEIVE
                && step.find(Keys.OPERATION_NAME)
                        .map(Name::of)
                        .filter(awaited::contains)
                        .isPresent();
        return calls(steps, step -> step.kind() == StepKind.PEER_CONNECT)
                        == calls(steps, step -> step.has(Keys.REQUEST_OF) || step.kind() == StepKind.REJECT)
                && calls(steps, step -> step.kind() == StepKind.PEER_SEND) <= calls(steps, isAwaitedReceive)
                && steps.stream()
                        .noneMatch(step -> step.kind() == StepKind.PEER_READ
                                || (step.kind() == StepKind.PEER_WRITE && !step.has(Keys.DATA)));
    }

    private static int calls(List<Step> steps, Predicate<Step> which) {
        return steps.stream()
                .filter(which)
                .mapToInt(step -> step.find(Keys.COUNT).orElse(1))
                .sum();
    }

    /** Whether it is clean, fails, or is the application's own mistake. */
    private static String verdictOf(Scenario scenario) {
        ScenarioTarget target = new ScenarioTarget(new Recipe("app", "", scenario, Overrides.NONE), MODELS);
        Simulator simulator = new Simulator(target.program(), Options.defaults());
        List<Outcome> outcomes =
                LongStream.range(0, SEEDS).mapToObj(simulator::run).toList();
        List<Finding> findings = outcomes.stream()
                .flatMap(outcome -> outcome.findings().stream())
                .toList();
        if (findings.stream().anyMatch(finding -> finding.kind() == Finding.Kind.MISUSE)) {
            return "misuse";
        }
        return outcomes.stream().allMatch(Outcome::isClean) ? "clean" : findings.isEmpty() ? "inconclusive" : "fails";
    }
}
