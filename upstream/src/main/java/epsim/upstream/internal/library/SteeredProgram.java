package epsim.upstream.internal.library;

import epsim.formats.internal.files.BadInputException;
import epsim.upstream.internal.export.Export;
import java.util.ArrayList;
import java.util.List;

/** A scenario's program with the scheduler, built against one library. */
public final class SteeredProgram {
    public static final String NAME = "reproducer";
    public static final String PLAN = "plan.txt";

    private static final int CANNOT_RUN = 2;

    private final Library library;
    private final Workshop workshop;

    public SteeredProgram(Export export, Library library, Workshop workshop) {
        this.library = library;
        this.workshop = workshop;
        if (!library.hasAsan()) {
            valgrind();
        }
        if (export.usesDevice()) {
            library.requireHeader(
                    "infiniband/efadv.h", "libibverbs-dev (Debian) or rdma-core-devel (Fedora)", workshop);
        }
        library.build(NAME, export.steeredProgram(), workshop);
    }

    private String valgrind() {
        return workshop.tool(
                "valgrind", "Install valgrind, or name a libfabric that was built with -fsanitize=address.");
    }

    public RealRun run(String plan, Watch watch) {
        workshop.write(PLAN, plan);
        List<String> command = new ArrayList<>(watch.launcher(library));
        if (!command.isEmpty()) {
            command.set(0, valgrind());
        }
        command.add("./" + NAME);
        command.addAll(watch.arguments(library));
        Workshop.Ran ran = workshop.run(command, watch.variables(library));
        List<RealFailure> failures = FailureReader.read(ran.output(), library.functions());
        if (ran.status() == CANNOT_RUN && failures.isEmpty()) {
            List<String> lines = ran.output().lines().toList();
            throw new BadInputException("libfabric " + library.version() + " cannot run this scenario:\n"
                    + String.join("\n", lines.subList(Math.max(0, lines.size() - 3), lines.size())));
        }
        return new RealRun(plan, watch, ran.output(), failures, ran.status() == 0);
    }
}
