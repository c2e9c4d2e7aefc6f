package epsim.core.internal.memory.glibc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import epsim.core.Options;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds the simulated heap to the real ASan and the real glibc. */
final class RealHeapIT {
    private static final int SEQUENCES = Integer.getInteger("epsim.heap.sequences", 400);

    @TempDir
    Path folder;

    @Test
    void asanAgreesOnEverySequence() throws Exception {
        RealHeap real = RealHeap.build(folder, Options.Memory.ASAN);

        Comparison comparison = compare(real, Options.Memory.ASAN);

        assertThat(comparison.differences()).isEmpty();
        for (String ending : List.of("use-after-free", "double-free", " after", " before", Verdict.CLEAN)) {
            assertThat(comparison.endings().keySet()).anyMatch(seen -> seen.contains(ending));
        }
    }

    @Test
    void glibcAgreesOnNineteenSequencesInTwenty() throws Exception {
        Comparison comparison = compare(glibc(), Options.Memory.GLIBC);

        assertThat(comparison.differences()).hasSizeLessThanOrEqualTo(SEQUENCES / 20);
        assertThat(comparison.endings()).hasSizeGreaterThan(12);
        assertThat(comparison.endings().get(Verdict.CLEAN)).isLessThan(SEQUENCES / 2);
    }

    @Test
    void glibcPutsEveryBlockOfASoundSequenceInTheSamePlace() throws Exception {
        List<Sequence> sequences = LongStream.range(0, SEQUENCES / 4)
                .mapToObj(seed -> Sequence.sound(seed, 400))
                .toList();
        SimulatedHeap simulated = new SimulatedHeap(Options.Memory.GLIBC);

        List<Verdict> expected = glibc().run(sequences, simulated.firstAddress());

        assertThat(expected).allMatch(verdict -> verdict.ending().equals(Verdict.CLEAN));
        assertThat(sequences.stream().map(simulated::run)).containsExactlyElementsOf(expected);
    }

    private RealHeap glibc() throws IOException, InterruptedException {
        RealHeap real = RealHeap.build(folder, Options.Memory.GLIBC);
        String version = real.libraryVersion();
        assumeTrue(version.equals("glibc 2.36"), "the model follows glibc 2.36, and this machine has " + version);
        return real;
    }

    private static Comparison compare(RealHeap real, Options.Memory memory) throws IOException, InterruptedException {
        List<Sequence> sequences =
                LongStream.range(0, SEQUENCES).mapToObj(Sequence::faulty).toList();
        SimulatedHeap simulated = new SimulatedHeap(memory);
        List<Verdict> verdicts = real.run(sequences, simulated.firstAddress());
        Comparison comparison = new Comparison(new ArrayList<>(), new TreeMap<>());
        for (int index = 0; index < SEQUENCES; index++) {
            Verdict expected = verdicts.get(index);
            Verdict actual = simulated.run(sequences.get(index));
            comparison.endings().merge(expected.ending().replaceAll(" \\d+", ""), 1, Integer::sum);
            if (!actual.endsLike(expected)) {
                comparison
                        .differences()
                        .add("seed " + sequences.get(index).seed() + ": " + expected + ", but " + actual);
            }
        }
        System.out.println(memory + ": " + (SEQUENCES - comparison.differences().size()) + " of " + SEQUENCES
                + " agree. Real endings: " + comparison.endings());
        comparison.differences().forEach(System.out::println);
        return comparison;
    }

    /** {@code endings} counts the real verdicts, without their numbers. */
    private record Comparison(List<String> differences, Map<String, Integer> endings) {}
}
