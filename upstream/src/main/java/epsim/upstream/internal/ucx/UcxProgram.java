package epsim.upstream.internal.ucx;

import com.google.common.collect.ImmutableMap;
import epsim.core.Finding;
import epsim.formats.internal.files.BadInputException;
import epsim.upstream.internal.library.FailureReader;
import epsim.upstream.internal.library.Library;
import epsim.upstream.internal.library.RealFailure;
import epsim.upstream.internal.library.RealRun;
import epsim.upstream.internal.library.Watch;
import epsim.upstream.internal.library.Workshop;
import epsim.upstream.internal.plan.Calls;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.regex.Pattern;

/** A scenario's program, built against one UCX. */
final class UcxProgram {
    /** UCX reads these as it is loaded: no socket for its file system, and no module for hardware. */
    static final ImmutableMap<String, String> VARIABLES =
            ImmutableMap.of("UCX_VFS_ENABLE", "n", "UCX_MODULES", "none", "UCX_WARN_UNUSED_ENV_VARS", "n");

    /** The pool of descriptors, which UCX checks itself. The application may leave requests behind, so their pool is no matter. */
    static final String POOL = "ucp_am_bufs";

    private static final Pattern POOL_LEAK = Pattern.compile("was not returned to mpool " + POOL);
    private static final int CANNOT_RUN = 2;
    private static final String VALGRIND_SLOWDOWN = "15";

    private final Library library;
    private final Workshop workshop;
    private final String valgrind;

    UcxProgram(UcxExport export, Library library, Workshop workshop) {
        this.library = library;
        this.workshop = workshop;
        valgrind = workshop.tool("valgrind", "Install valgrind.");
        UcxLibrary.build(library, UcxExport.NAME, export.program(), workshop);
    }

    /** The plan of a run is its seed. */
    static List<String> command(String seed, Watch watch, Library library) {
        List<String> command = new ArrayList<>(watch.launcher(library));
        command.addAll(List.of("./" + UcxExport.NAME, seed));
        if (watch.usesValgrind(library)) {
            command.add(VALGRIND_SLOWDOWN);
        }
        return command;
    }

    RealRun run(int seed, Watch watch) {
        List<String> command = command(String.valueOf(seed), watch, library);
        if (watch.usesValgrind(library)) {
            command.set(0, valgrind);
        }
        Workshop.Ran ran = workshop.run(command, VARIABLES);
        List<RealFailure> failures = new ArrayList<>(FailureReader.read(ran.output(), library.functions()));
        if (ran.status() == CANNOT_RUN && failures.isEmpty()) {
            throw new BadInputException("UCX " + library.version() + " cannot run this scenario:\n" + ran.output());
        }
        if (POOL_LEAK.matcher(ran.output()).find()) {
            failures.add(new RealFailure(
                    Finding.Kind.LEAK,
                    "an object was not returned to the pool " + POOL,
                    List.of(),
                    List.of(),
                    new Calls(List.of()),
                    List.of(),
                    OptionalInt.empty()));
        }
        return new RealRun(
                String.valueOf(seed), watch, ran.output(), failures, ran.status() == 0 && failures.isEmpty());
    }
}
