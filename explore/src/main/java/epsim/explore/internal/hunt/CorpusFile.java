package epsim.explore.internal.hunt;

import epsim.explore.internal.generate.Lineage;
import epsim.explore.internal.sweep.Budget;
import epsim.formats.internal.files.BadInputException;
import epsim.formats.internal.files.UserFiles;
import epsim.formats.internal.json.JsonFile;
import epsim.formats.internal.json.JsonObject;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The applications that hunts of one provider have kept, each as the first of its seeds. */
public record CorpusFile(Path path) {
    private static final String FIELD = "corpus";

    public static CorpusFile in(Path folder, String provider) {
        return new CorpusFile(folder.resolve(provider + ".json"));
    }

    /** Empty if there is no such file yet. Throws {@link BadInputException} if it is damaged or no corpus. */
    public List<Lineage> read() {
        if (Files.notExists(path)) {
            return List.of();
        }
        return JsonFile.read(path)
                .find(FIELD)
                .orElseThrow(() -> new BadInputException(
                        path + " is no corpus. Give --corpus a folder that an earlier hunt filled, or a new one."))
                .items()
                .stream()
                .map(seed -> new Lineage(HuntTarget.applicationNumber(seed.number(1, Budget.LIMIT))))
                .toList();
    }

    public void write(List<Lineage> applications) {
        List<String> seeds = applications.stream()
                .map(application -> Long.toString(HuntTarget.firstSeedOf(application)))
                .toList();
        UserFiles.write(path, JsonObject.document().put(FIELD, seeds).toJson());
    }
}
