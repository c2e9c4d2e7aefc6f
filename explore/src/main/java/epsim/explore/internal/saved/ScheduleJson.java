package epsim.explore.internal.saved;

import epsim.core.Options;
import epsim.core.internal.trace.Schedule;
import epsim.core.internal.trace.Schedule.Choice;
import epsim.formats.internal.json.JsonObject;
import epsim.formats.internal.json.JsonValue;
import epsim.formats.internal.text.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;

/** A schedule in JSON: a line for each choice, with equal neighbours folded into one. */
final class ScheduleJson {
    private static final int MOST_CHOICES = 20_000_000;

    private ScheduleJson() {}

    static JsonObject write(Schedule schedule) {
        List<Choice> choices = schedule.choices();
        List<JsonObject> lines = new ArrayList<>();
        int start = 0;
        while (start < choices.size()) {
            int end = start + 1;
            while (end < choices.size() && choices.get(end).equals(choices.get(start))) {
                end++;
            }
            JsonObject line = write(choices.get(start));
            lines.add(end - start == 1 ? line : line.put("times", end - start));
            start = end;
        }
        return new JsonObject()
                .put("memory", Words.keyword(schedule.memory()))
                .put("switchAt", Words.keyword(schedule.switching()))
                .put("choices", lines);
    }

    static Schedule read(JsonValue json) {
        List<Choice> choices = new ArrayList<>();
        for (JsonValue line : json.get("choices").items()) {
            int times = number(line, "times", 1);
            if (times > MOST_CHOICES - choices.size()) {
                throw line.error("takes the schedule past " + Words.count(MOST_CHOICES, "choice"));
            }
            choices.addAll(Collections.nCopies(times, choice(line)));
        }
        return new Schedule(
                json.get("memory").keyword(EnumSet.complementOf(EnumSet.of(Options.Memory.ANY))),
                json.get("switchAt").keyword(EnumSet.complementOf(EnumSet.of(Options.Switching.ANY))),
                choices);
    }

    private static JsonObject write(Choice choice) {
        if (choice instanceof Choice.Step step) {
            return new JsonObject().put("thread", step.thread());
        }
        if (choice instanceof Choice.Event event) {
            JsonObject json = new JsonObject().put("event", event.text());
            return event.skip() == 0 ? json : json.put("skip", event.skip());
        }
        Choice.Value value = (Choice.Value) choice;
        return new JsonObject().put("choose", value.name()).put("option", value.option());
    }

    private static Choice choice(JsonValue line) {
        return line.find("thread")
                .<Choice>map(name -> new Choice.Step(name.text()))
                .or(() -> line.find("event").map(text -> new Choice.Event(text.text(), number(line, "skip", 0))))
                .or(() -> line.find("choose").map(name -> new Choice.Value(name.text(), number(line, "option", 0))))
                .orElseThrow(() -> line.error("must have \"thread\", \"event\" or \"choose\""));
    }

    /** A number that is at least {@code least}, and is that if it is left out. */
    private static int number(JsonValue line, String field, int least) {
        return line.find(field)
                .map(value -> (int) value.number(least, Integer.MAX_VALUE))
                .orElse(least);
    }
}
