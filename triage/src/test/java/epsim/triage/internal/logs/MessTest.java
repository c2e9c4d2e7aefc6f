package epsim.triage.internal.logs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;

class MessTest {
    @Property(seed = "11268", tries = 600)
    void messDoesNotChangeTheFrames(@ForAll Sample sample, @ForAll @Size(max = 6) Set<Mess> messes, @ForAll long seed) {
        Random random = new Random(seed);
        String text = sample.text();
        for (Mess mess : new TreeSet<>(messes)) {
            text = mess.apply(text, random);
        }

        assertThat(Logs.stacks(text)).as(text).isEqualTo(sample.stacks());
    }

    @Property(seed = "8716", tries = 300)
    void anyBytesGiveHarmlessText(@ForAll @Size(max = 600) byte[] bytes) {
        assertHarmless(Logs.read(bytes));
    }

    /** Random bytes seldom look like a frame, so this one damages real logs. */
    @Property(seed = "6779", tries = 600)
    void aDamagedLogGivesHarmlessText(@ForAll Sample sample, @ForAll long seed) {
        Random random = new Random(seed);
        byte[] bytes = sample.text().getBytes(UTF_8);
        for (int edits = random.nextInt(40); edits > 0; edits--) {
            int length = random.nextInt(12);
            System.arraycopy(
                    bytes, random.nextInt(bytes.length - length), bytes, random.nextInt(bytes.length - length), length);
            bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
        }

        assertHarmless(Logs.read(Arrays.copyOf(bytes, 1 + random.nextInt(bytes.length))));
    }

    private static void assertHarmless(CrashLog log) {
        for (Incident incident : log.incidents()) {
            incident.symptom().ifPresent(symptom -> assertThat(symptom.text()).matches("[ -~]+"));
            for (LoggedStack stack : incident.stacks()) {
                assertThat(stack.functions()).isNotEmpty().allMatch(function -> function.matches("[ -~]{1,160}"));
            }
        }
    }
}
