package epsim.scenarios.internal.language.write;

import epsim.core.Options;
import epsim.models.internal.catalogue.Catalogue;
import epsim.scenarios.internal.language.Allowance;
import epsim.scenarios.internal.language.Expectation;
import epsim.scenarios.internal.language.Scenario;
import epsim.scenarios.internal.language.Step;
import epsim.scenarios.internal.language.StepKind;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Writes a scenario as YAML that loads back to an equal one. Keys that have their default are left out. */
public final class ScenarioWriter {
    private final StringBuilder out = new StringBuilder();
    private final Function<Step, String> comments;

    private ScenarioWriter(Function<Step, String> comments) {
        this.comments = comments;
    }

    public static String write(Scenario scenario) {
        return write(scenario, List.of(), step -> "");
    }

    /** With the lines of {@code heading} as comments at the top, and after each step its comment unless that is empty. */
    public static String write(Scenario scenario, List<String> heading, Function<Step, String> comments) {
        ScenarioWriter writer = new ScenarioWriter(comments);
        heading.forEach(text -> writer.line(0, Line.comment(text)));
        writer.header(scenario);
        writer.application(scenario);
        writer.expect(scenario.expect());
        writer.allow(scenario.allow());
        return writer.out.toString();
    }

    /** One step that holds no others, as a file spells it: {@code close: ep}. */
    public static String write(Step step) {
        return Line.of(step).toString();
    }

    private void header(Scenario scenario) {
        line(0, "format: " + Scenario.FORMAT);
        if (!scenario.title().isEmpty()) {
            line(0, "title: " + Line.sentence(scenario.title()));
        }
        keys(
                0,
                new Line("scenario")
                        .with("status", scenario.status())
                        .with("provider", scenario.provider())
                        .unlessDefault("version", scenario.version(), Catalogue.LATEST)
                        .with("with-fixes", scenario.withFixes())
                        .with("without-fixes", scenario.withoutFixes())
                        .unlessDefault("memory", scenario.memory(), Options.Memory.ANY)
                        .with("seeds", scenario.seeds()));
        if (!scenario.settings().isEmpty()) {
            Line settings = new Line("settings");
            scenario.settings().forEach(settings::with);
            line(0, "settings:");
            keys(1, settings);
        }
    }

    private void application(Scenario scenario) {
        peers(scenario.peers());
        section("setup", scenario.setup());
        if (!scenario.threads().isEmpty()) {
            line(0, "threads:");
        }
        for (Scenario.ThreadSpec thread : scenario.threads()) {
            line(1, Line.scalar(thread.name()) + ":");
            keys(2, new Line("thread").unlessDefault("copies", thread.copies(), 1));
            list(2, "steps:", thread.steps(), 3);
        }
        section("teardown", scenario.teardown());
        section("faults", scenario.faults());
    }

    private void peers(List<Scenario.Peer> peers) {
        if (peers.stream().anyMatch(peer -> !peer.steps().isEmpty())) {
            line(0, "peers:");
            for (Scenario.Peer peer : peers) {
                line(1, Line.scalar(peer.name()) + ":");
                list(2, "steps:", peer.steps(), 3);
            }
        } else if (!peers.isEmpty()) {
            line(
                    0,
                    peers.stream()
                            .map(peer -> Line.scalar(peer.name()))
                            .collect(Collectors.joining(", ", "peers: [", "]")));
        }
    }

    private void expect(List<Expectation> entries) {
        if (!entries.isEmpty()) {
            line(0, "expect:");
        }
        entries.forEach(this::entry);
    }

    private void allow(List<Allowance> entries) {
        if (!entries.isEmpty()) {
            line(0, "allow:");
        }
        for (Allowance entry : entries) {
            if (entry instanceof Allowance.Described described) {
                entry(described.failure());
            } else if (entry instanceof Allowance.Bug bug) {
                line(1, "- " + Line.scalar(bug.name()));
            }
        }
    }

    private void entry(Expectation entry) {
        Line keys = new Line("entry");
        if (entry instanceof Expectation.Failure failure) {
            keys.with("kind", failure.kind()).with("stack", failure.stack()).with("message", failure.message());
        } else if (entry instanceof Expectation.Exit exit) {
            keys.with("exit", exit.reason());
        }
        line(
                1,
                "- "
                        + String.join(
                                "\n    ",
                                keys.with("unless-fixed", entry.unlessFixed()).block()));
    }

    private void section(String key, List<Step> steps) {
        if (!steps.isEmpty()) {
            list(0, key + ":", steps, 1);
        }
    }

    private void list(int level, String head, List<Step> steps, int stepLevel) {
        line(level, steps.isEmpty() ? head + " []" : head);
        steps.forEach(step -> step(stepLevel, step));
    }

    private void step(int level, Step step) {
        String head = "- " + step.keyword() + ":";
        if (step.kind() == StepKind.MAYBE) {
            list(level, head, step.body(), level + 2);
        } else if (step.kind() == StepKind.ONE_OF) {
            line(level, head);
            step.bodies().forEach(branch -> branch(level + 2, branch));
        } else if (step.bodies().isEmpty()) {
            line(level, "- " + write(step) + commentOn(step));
        } else {
            line(level, head + commentOn(step));
            keys(level + 2, Line.of(step));
            list(level + 2, "steps:", step.body(), level + 3);
        }
    }

    private String commentOn(Step step) {
        String text = comments.apply(step);
        return text.isEmpty() ? "" : "  " + Line.comment(text);
    }

    private void branch(int level, List<Step> steps) {
        if (steps.size() == 1) {
            step(level, steps.get(0));
        } else {
            list(level, "-", steps, level + 1);
        }
    }

    private void keys(int level, Line keys) {
        keys.block().forEach(key -> line(level, key));
    }

    private void line(int level, String text) {
        out.append("  ".repeat(level)).append(text).append('\n');
    }
}
