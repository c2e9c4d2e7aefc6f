package epsim.upstream.internal.ucx;

import com.google.common.collect.ImmutableSet;
import epsim.formats.internal.files.BadInputException;
import epsim.upstream.internal.library.Library;
import epsim.upstream.internal.library.Workshop;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds an installed UCX, and builds programs against it. */
public final class UcxLibrary {
    private static final String UCP = "libucp.so.0";
    private static final List<String> FILES = List.of(UCP, "libuct.so.0", "libucs.so.0");
    private static final String NO_COMPILER = "Install gcc and binutils.";
    private static final Pattern FUNCTION = Pattern.compile("^\\p{XDigit}+ [tTwW] (\\w+)", Pattern.MULTILINE);
    private static final Pattern RELEASE = Pattern.compile("^version (\\S+)$", Pattern.MULTILINE);
    private static final String VERSION_PROGRAM = """
        #include <stdio.h>
        #include <ucp/api/ucp.h>
        int main(void) { printf("version %s\\n", ucp_get_version_string()); }
        """;

    private UcxLibrary() {}

    /** Throws {@link BadInputException} if the library, or something that building needs, is missing. */
    public static Library find(Optional<Path> given, Workshop workshop) {
        Optional<Path> prefix = given.map(place -> place.toAbsolutePath().normalize());
        Path file = prefix.map(UcxLibrary::fileUnder).orElseGet(() -> systemFile(workshop));
        List<String> nm = new ArrayList<>(List.of(workshop.tool("nm", NO_COMPILER)));
        nm.addAll(filesBeside(file));
        Set<String> functions = functionsIn(workshop.run(nm, Map.of()).output());
        if (functions.isEmpty()) {
            // A stripped UCX still exports every function that is not static.
            nm.add(1, "-D");
            functions = functionsIn(workshop.run(nm, Map.of()).output());
        }
        build(new Library(prefix, file, "", functions, false), "version", VERSION_PROGRAM, workshop);
        String output = workshop.run(List.of("./version"), UcxProgram.VARIABLES).output();
        Matcher version = RELEASE.matcher(output);
        if (!version.find()) {
            throw new BadInputException(file + " cannot be loaded:\n" + output);
        }
        return new Library(prefix, file, version.group(1), functions, false);
    }

    private static Set<String> functionsIn(String symbols) {
        return FUNCTION.matcher(symbols).results().map(match -> match.group(1)).collect(ImmutableSet.toImmutableSet());
    }

    private static Path fileUnder(Path prefix) {
        for (String folder : List.of("lib", "lib64")) {
            if (Files.isRegularFile(prefix.resolve(folder).resolve(UCP))) {
                return prefix.resolve(folder).resolve(UCP);
            }
        }
        throw new BadInputException("--ucx " + prefix + ": there is no lib/" + UCP
                + " in it. Name the folder that UCX was installed into.");
    }

    private static Path systemFile(Workshop workshop) {
        Path file = Path.of(workshop.run(List.of(workshop.tool("cc", NO_COMPILER), "-print-file-name=" + UCP), Map.of())
                .output()
                .strip());
        if (!file.isAbsolute()) {
            throw new BadInputException(
                    "this system has no UCX. Install libucx-dev (Debian) or ucx-devel (Fedora), or name one with --ucx"
                            + " PREFIX.");
        }
        return file.normalize();
    }

    private static List<String> filesBeside(Path file) {
        return FILES.stream().map(name -> file.resolveSibling(name).toString()).toList();
    }

    /** Makes the program {@code name}. */
    static void build(Library library, String name, String source, Workshop workshop) {
        workshop.write(name + ".c", source);
        List<String> command = new ArrayList<>(List.of(workshop.tool("cc", NO_COMPILER), name + ".c", "-o", name));
        command.addAll(library.compilerOptions());
        command.addAll(filesBeside(library.file()));
        command.add("-ldl");
        library.prefix()
                .ifPresent(place -> command.addAll(List.of(
                        "-I" + place.resolve("include"),
                        "-Xlinker",
                        "-rpath=" + library.file().getParent())));
        Workshop.Ran ran = workshop.run(command, Map.of());
        if (ran.status() != 0) {
            throw new BadInputException("cannot build a program against " + library.file()
                    + ". UCX's headers come with libucx-dev (Debian) or ucx-devel (Fedora).\n" + ran.output());
        }
    }
}
