package epsim.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** However a stored file is damaged, the user gets a result or a message, and never a Java stack trace. */
class DamagedFilesTest extends CommandFixture {
    private static final int SEEDS = 150;
    private static final Pattern VALUE = Pattern.compile("\"(?:[^\"\\\\]|\\\\.)*+\"|\\d+|true|false");
    private static final List<String> STRANGE_VALUES = List.of(
            "null",
            "-1",
            "0",
            "2",
            "2147483647",
            "99999999999999999999",
            "1.5",
            "\"\"",
            "\"any\"",
            "\"\\u0000\\ud800\"",
            "[]",
            "{}",
            "[[null]]",
            "true");

    @Test
    void aDamagedSavedFailure() throws IOException {
        byte[] saved = savedFailure().getBytes(UTF_8);

        assertThat(statusesOf("replay", saved)).contains(1, 2, 3);
    }

    @Test
    void aDamagedShard() throws IOException {
        epsim("run", write("race.yaml", RACE), "--seeds", "12", "--shard", "1/1", "--json", path("shard.json"));

        assertThat(statusesOf("merge", read("shard.json").getBytes(UTF_8))).contains(2);
        assertThat(epsim("merge", write("spaced.json", read("shard.json").replace("\n", " \r\n")))
                        .status())
                .isEqualTo(1);
    }

    @Test
    void anotherEncodingOrLineEndingIsNoDamage() throws IOException {
        String saved = savedFailure();
        String plain = epsim("replay", write("copy.json", saved)).out();

        for (byte[] bytes : List.of(saved.getBytes(UTF_16), ("\ufeff" + saved.replace("\n", "\r\n")).getBytes(UTF_8))) {
            Files.write(folder.resolve("copy.json"), bytes);
            assertThat(epsim("replay", path("copy.json")).out())
                    .contains("use-after-free")
                    .isEqualTo(plain);
        }
    }

    @Test
    void theCauseIsNamed() {
        String saved = savedFailure();

        assertRefused(epsim("replay", write("f.json", "")), "empty");
        assertRefused(epsim("replay", write("f.json", saved.substring(0, 300))), "stops half way");
        assertRefused(epsim("replay", write("f.json", "[".repeat(100_000))), "limit");
        assertRefused(
                epsim("replay", write("f.json", saved.replace("\"races\": false", "\"races\": 0"))),
                "\"races\" must be true or false");
    }

    private String savedFailure() {
        epsim("run", write("race.yaml", RACE), "--json", path("r.json"));
        return read(scenarioIn("r.json")
                .get("findings")
                .items()
                .get(0)
                .get("replayFile")
                .text());
    }

    private Set<Integer> statusesOf(String command, byte[] whole) throws IOException {
        Set<Integer> statuses = new TreeSet<>();
        for (int seed = 0; seed < SEEDS; seed++) {
            Files.write(folder.resolve("damaged.json"), damaged(whole, new SplittableRandom(seed)));
            Ran ran = epsim(command, path("damaged.json"));

            assertThat(ran.err()).as("seed %d", seed).doesNotContain("Exception", "    at ");
            assertThat(ran.status()).as("seed %d", seed).isBetween(0, 3);
            statuses.add(ran.status());
        }
        return statuses;
    }

    private static byte[] damaged(byte[] whole, SplittableRandom random) {
        String text = new String(whole, UTF_8);
        switch (random.nextInt(6)) {
            case 0 -> {
                return Arrays.copyOf(whole, random.nextInt(whole.length));
            }
            case 1 -> {
                byte[] copy = whole.clone();
                copy[random.nextInt(copy.length)] = (byte) random.nextInt(256);
                return copy;
            }
            case 2 -> {
                List<String> lines = new ArrayList<>(text.lines().toList());
                lines.remove(random.nextInt(lines.size()));
                return String.join("\n", lines).getBytes(UTF_8);
            }
            default -> {
                List<MatchResult> values = VALUE.matcher(text)
                        .results()
                        .filter(value -> text.charAt(value.end()) != ':')
                        .toList();
                MatchResult value = values.get(random.nextInt(values.size()));
                String strange = STRANGE_VALUES.get(random.nextInt(STRANGE_VALUES.size()));
                return (text.substring(0, value.start()) + strange + text.substring(value.end())).getBytes(UTF_8);
            }
        }
    }
}
