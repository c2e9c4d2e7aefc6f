package epsim.bench.internal;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.collect.Lists;
import epsim.formats.internal.text.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What {@code epsim record} adds to each call of a program, on a stand-in for libfabric whose calls do next to nothing. */
final class RecordingCost {
    private static final Pattern FIGURES = Pattern.compile("(\\S+) ns a call, (\\d+) KiB");
    private static final double TARGET_NANOS = 1000;

    private RecordingCost() {}

    private record Cost(double nanos, double mebibytes) {}

    static Table measure(Effort effort) throws Exception {
        Path folder =
                Files.createDirectories(Path.of("bench", "target", "recording")).toAbsolutePath();
        for (String file : List.of("idle-fabric.c", "many-calls.c")) {
            Files.writeString(folder.resolve(file), Inputs.resource(file));
        }
        Processes.run(folder, List.of("cc", "-O2", "-shared", "-fPIC", "idle-fabric.c", "-o", "libidle.so"));
        Processes.run(
                folder,
                List.of("cc", "-O2", "-g", "-pthread", "many-calls.c", folder + "/libidle.so", "-o", "many-calls"));
        int calls = effort.of(10_000_000, 100_000);
        Table table = new Table(
                Words.count(calls, "call"),
                "Plain",
                "Recorded",
                "Peak memory, and with a tenth of the calls",
                "Target");
        for (String work : List.of("polls", "sends", "regions", "two threads")) {
            List<Double> plain = new ArrayList<>();
            List<Cost> recorded = new ArrayList<>();
            for (int round = 0; round < effort.of(5, 1); round++) {
                plain.add(costIn(Processes.run(folder, command(folder, work, calls)))
                        .nanos());
                recorded.add(recorded(command(folder, work, calls)));
            }
            Samples nanos = new Samples(Lists.transform(recorded, Cost::nanos));
            table.add(
                    work,
                    new Samples(plain).describe(" ns"),
                    nanos.describe(" ns"),
                    Table.number(new Samples(Lists.transform(recorded, Cost::mebibytes)).highest()) + " MiB, "
                            + Table.number(
                                    recorded(command(folder, work, calls / 10)).mebibytes()) + " MiB",
                    Table.target("under 1,000 ns", nanos.median() < TARGET_NANOS));
        }
        return table;
    }

    private static List<String> command(Path folder, String work, int calls) {
        return List.of(folder + "/many-calls", work, String.valueOf(calls));
    }

    private static Cost recorded(List<String> command) throws IOException, InterruptedException {
        String output = Checkout.current()
                .runToVerdict(
                        Stream.concat(Stream.of("record", "--"), command.stream())
                                .toList(),
                        "")
                .output();
        checkState(output.contains("wrote app.yaml"), "nothing was recorded:\n%s", output);
        return costIn(output);
    }

    private static Cost costIn(String output) {
        Matcher figures = FIGURES.matcher(output);
        checkState(figures.find(), "the program gave no figures:\n%s", output);
        return new Cost(Double.parseDouble(figures.group(1)), Double.parseDouble(figures.group(2)) / 1024);
    }
}
