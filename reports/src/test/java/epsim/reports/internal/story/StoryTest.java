package epsim.reports.internal.story;

import static org.assertj.core.api.Assertions.assertThat;

import epsim.core.Field;
import epsim.core.Lists;
import epsim.core.Mutex;
import epsim.core.Struct;
import epsim.core.internal.trace.Trace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** After a deliberate change of wording, {@code -Depsim.regenerate=true} writes the expected stories anew. */
class StoryTest {
    private static final Path EXPECTED = Path.of("src/test/resources/epsim/reports/stories");

    @Test
    void tellsHowAStalePointerReachedFreedMemory() throws IOException {
        Trace trace = Failures.useAfterFree();
        assertStory("use-after-free", Story.brief(trace));
        assertStory("use-after-free-full", Story.full(trace));
    }

    @Test
    void tellsHowAListBecameEndless() throws IOException {
        assertStory("spin", Story.brief(Failures.spin()));
    }

    @Test
    void tellsOnlyTheLocksOfADeadlock() throws IOException {
        List<String> story = Story.brief(Failures.deadlock());
        assertStory("deadlock", story);
        assertThat(story).noneMatch(line -> line.contains("log_lock"));
    }

    @Test
    void marksTheSwitchThatLetTheFreeIn() throws IOException {
        List<String> story = Story.brief(Failures.closeDuringPoll());
        assertStory("close-during-poll", story);
        assertThat(story).anyMatch(line -> line.contains("forced switch in cq_poll: closer runs"));
    }

    @Test
    void namesBothSidesOfARace() throws IOException {
        assertStory("race", Story.brief(Failures.race()));
    }

    @Test
    void tellsTheAllocationOfAnOverrunBlockAndNoOther() {
        List<String> story = Story.brief(Failures.bare(sim -> {
            sim.heap().malloc(16, "before");
            long array = sim.heap().malloc(16, "array");
            sim.heap().malloc(16, "after");
            sim.heap().fill(array + 16, 1, 0);
        }));
        assertThat(story)
                .filteredOn(line -> line.contains("allocate"))
                .singleElement()
                .asString()
                .contains("array");
    }

    @Test
    void tellsTheDestructionOfALockOnlyIfItIsUsedAfterwards() {
        List<String> story = Story.brief(Failures.bare(sim -> {
            Mutex used = sim.mutex("used");
            used.destroy();
            sim.mutex("idle").destroy();
            used.lock();
        }));
        assertThat(story)
                .filteredOn(line -> line.contains("destroys"))
                .singleElement()
                .asString()
                .contains("used");
    }

    @Test
    void tellsBothTimesThatANodeWasLinked() {
        Field head = Struct.named("queue").listNode("items");
        Field entry = Struct.named("item").listNode("entry");
        List<String> story = Story.brief(Failures.bare(sim -> {
            Lists lists = sim.heap().lists();
            long queue = sim.heap().global(Lists.NODE_SIZE, "queue");
            long item = sim.heap().global(Lists.NODE_SIZE, "item");
            lists.initHead(queue, head);
            lists.insertAfter(item, entry, queue);
            lists.insertAfter(item, entry, queue);
            lists.walk(queue, entry, visited -> true);
        }));
        assertThat(String.join("\n", story))
                .containsSubsequence(
                        "link item into items", "BROKEN INVARIANT", "link item AGAIN", "item.next = item", "SPIN");
    }

    @Test
    void cutsACrowdedFailureToFortyLinesAndSaysSo() throws IOException {
        List<String> story = Story.brief(Failures.useAfterFree("a", 24, 200));
        assertStory("crowd", story);
        assertThat(story).hasSizeLessThanOrEqualTo(40).last().asString().startsWith("Left out");
    }

    @Test
    void leavesNoCallOutOfACleanRun() {
        List<String> threads = IntStream.range(0, 300)
                .mapToObj(i -> "a_thread_with_a_long_name[" + i + "]")
                .toList();
        List<String> story = Story.brief(Failures.clean(threads, "work(" + "argument, ".repeat(20) + ")"));
        assertThat(story).allMatch(line -> line.length() <= 120);
        assertThat(story).filteredOn(line -> line.contains("work(")).hasSize(300);
    }

    @Test
    void wrapsWideCharactersByTheirWidthAndLosesNone() {
        List<String> story = Story.brief(Failures.clean(List.of("送信".repeat(20), "b"), "閉".repeat(200)));
        assertThat(story)
                .allMatch(line ->
                        line.length() + line.chars().filter(c -> c > 0xff).count() <= 120);
        assertThat(String.join("", story).chars().filter(c -> c == '閉').count()).isEqualTo(400);
    }

    @Test
    void spellsOutControlCharacters() {
        String name = "\u001b[2J\r\n\u009b\u202e";
        for (Trace trace : List.of(Failures.useAfterFree(name, 0, 1), Failures.clean(List.of(name), name))) {
            assertThat(String.join("", Story.full(trace)))
                    .contains("\\x1b[2J\\x0d\\x0a\\x9b\\u202e")
                    .matches("[ -~]*");
        }
    }

    @Test
    void tellsARunInWhichNothingHappened() {
        assertThat(Story.brief(Failures.clean(List.of(), ""))).containsExactly("step");
    }

    private static void assertStory(String name, List<String> story) throws IOException {
        Path file = EXPECTED.resolve(name + ".txt");
        String text = String.join("\n", story) + "\n";
        if (Boolean.getBoolean("epsim.regenerate")) {
            Files.writeString(file, text);
        }
        assertThat(text).isEqualToNormalizingNewlines(Files.readString(file));
        assertThat(story).allMatch(line -> line.length() <= 120);
    }
}
