package epsim.upstream.internal.library;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableSet;
import epsim.formats.internal.files.BadInputException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * An installed libfabric.
 *
 * @param prefix the folder with its {@code lib}; absent for the system's
 * @param version as the library itself gives it
 * @param functions those in its symbol table; none if it is stripped
 * @param hasAsan whether it was built with AddressSanitizer
 */
public record Library(Optional<Path> prefix, Path file, String version, Set<String> functions, boolean hasAsan) {
    private static final String FILE_NAME = "libfabric.so.1";
    private static final String NO_COMPILER = "Install gcc and binutils.";
    private static final Pattern FUNCTION = Pattern.compile("^\\p{XDigit}+ [tTwW] (\\w+)", Pattern.MULTILINE);
    private static final Pattern RELEASE = Pattern.compile("^version (\\S+)$", Pattern.MULTILINE);

    private static final String VERSION_PROGRAM = """
        #include <stdio.h>
        #include <rdma/fabric.h>
        int main(void) { printf("version %s\\n", fi_tostr("", FI_TYPE_VERSION)); }
        """;

    /** Looks at the library, and throws {@link BadInputException} if it, or something that building needs, is missing. */
    public static Library find(Optional<Path> given, Workshop workshop) {
        Optional<Path> prefix = given.map(place -> place.toAbsolutePath().normalize());
        Path file = prefix.map(Library::fileUnder).orElseGet(() -> systemFile(workshop));
        String nm = workshop.tool("nm", NO_COMPILER);
        Set<String> functions = FUNCTION.matcher(
                        workshop.run(List.of(nm, file.toString()), Map.of()).output())
                .results()
                .map(match -> match.group(1))
                .collect(ImmutableSet.toImmutableSet());
        boolean hasAsan = workshop.run(List.of(nm, "-D", file.toString()), Map.of())
                .output()
                .contains("__asan_init");
        Library unasked = new Library(prefix, file, "", functions, hasAsan);
        return new Library(prefix, file, unasked.askVersion(workshop), functions, hasAsan);
    }

    private static Path fileUnder(Path prefix) {
        return Stream.of("lib", "lib64")
                .map(folder -> prefix.resolve(folder).resolve(FILE_NAME))
                .filter(Files::isRegularFile)
                .findFirst()
                .orElseThrow(() -> new BadInputException("--libfabric " + prefix + ": there is no lib/" + FILE_NAME
                        + " in it. Name the folder that libfabric was installed into."));
    }

    private static Path systemFile(Workshop workshop) {
        List<String> command = List.of(workshop.tool("cc", NO_COMPILER), "-print-file-name=" + FILE_NAME);
        Path file = Path.of(workshop.run(command, Map.of()).output().strip());
        if (!file.isAbsolute()) {
            throw new BadInputException("this system has no libfabric. Install libfabric-dev (Debian) or"
                    + " libfabric-devel (Fedora), or name one with --libfabric PREFIX.");
        }
        return file.normalize();
    }

    private String askVersion(Workshop workshop) {
        requireHeader("rdma/fabric.h", "libfabric-dev (Debian) or libfabric-devel (Fedora)", workshop);
        build("version", VERSION_PROGRAM, workshop);
        String output = workshop.run(List.of("./version"), Map.of("ASAN_OPTIONS", "detect_leaks=0"))
                .output();
        return RELEASE.matcher(output)
                .results()
                .map(match -> match.group(1))
                .findFirst()
                .orElseThrow(() -> new BadInputException(file + " cannot be loaded:\n" + output));
    }

    public String name() {
        return String.valueOf(file.getFileName()).startsWith("libucp") ? "UCX" : "libfabric";
    }

    /** The release that the version belongs to: 2.6.0 for 2.6.0rc1 or 2.6.0amzn1.0. */
    public String release() {
        return version.replaceFirst("^(\\d+\\.\\d+\\.\\d+).*", "$1");
    }

    void requireHeader(String header, String packages, Workshop workshop) {
        List<String> command = new ArrayList<>(List.of(workshop.tool("cc", NO_COMPILER)));
        prefix.ifPresent(place -> command.add("-I" + place.resolve("include")));
        command.addAll(List.of("-fsyntax-only", "-include", header, "-xc", "/dev/null"));
        if (workshop.run(command, Map.of()).status() != 0) {
            throw new BadInputException("the compiler cannot find " + header + ". Install " + packages + ".");
        }
    }

    /** The compiler's options, apart from those that say where the library is. */
    public List<String> compilerOptions() {
        return Splitter.on(' ').splitToList("-g -pthread -rdynamic" + (hasAsan ? " -fsanitize=address" : ""));
    }

    /** Makes the program {@code name}. */
    void build(String name, String source, Workshop workshop) {
        workshop.write(name + ".c", source);
        List<String> command = new ArrayList<>(List.of(workshop.tool("cc", NO_COMPILER)));
        command.addAll(compilerOptions());
        prefix.ifPresent(place -> command.addAll(List.of(
                "-I" + place.resolve("include"), "-Xlinker", "-rpath", "-Xlinker", String.valueOf(file.getParent()))));
        command.addAll(List.of(name + ".c", file.toString(), "-ldl", "-lrt", "-o", name));
        Workshop.Ran ran = workshop.run(command, Map.of());
        if (ran.status() != 0) {
            throw new BadInputException("cannot build a program against " + file + ":\n" + ran.output());
        }
    }
}
