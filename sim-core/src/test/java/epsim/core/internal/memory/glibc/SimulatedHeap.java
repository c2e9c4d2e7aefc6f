package epsim.core.internal.memory.glibc;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.core.Field;
import epsim.core.Finding;
import epsim.core.Heap;
import epsim.core.Options;
import epsim.core.Sim;
import epsim.core.Simulator;
import java.util.List;

/** Runs sequences in the simulator. */
final class SimulatedHeap {
    private final Simulator simulator;
    private final Options.Memory memory;
    private List<Sequence.Operation> operations = List.of();
    private long[] blocks = new long[0];
    private long begun;
    private long placement;

    SimulatedHeap(Options.Memory memory) {
        this.memory = memory;
        simulator = new Simulator(this::program, Options.defaults().withMemory(memory));
    }

    /** The address of the first block of a new heap. */
    long firstAddress() {
        run(new Sequence(0, List.of(new Sequence.Operation(Sequence.Kind.MALLOC, 0, 0, 1, 0))));
        return blocks[0];
    }

    @CanIgnoreReturnValue
    Verdict run(Sequence sequence) {
        operations = sequence.operations();
        List<Finding> findings = simulator.explain(0).findings();
        return new Verdict(findings.isEmpty() ? Verdict.CLEAN : ending(findings.get(0)), begun, placement);
    }

    private String ending(Finding finding) {
        if (finding.kind() == Finding.Kind.SEGFAULT || finding.kind() == Finding.Kind.NULL_DEREFERENCE) {
            return Verdict.SEGFAULT;
        }
        return memory == Options.Memory.ASAN
                ? Verdict.located(finding.kind(), finding.message())
                : Verdict.aborted(finding.message().replaceFirst(" \\(freeing .*", ""));
    }

    private void program(Sim sim) {
        blocks = new long[operations.size()];
        begun = 0;
        placement = 0;
        for (Sequence.Operation operation : operations) {
            begun++;
            perform(sim.heap(), operation);
        }
        throw sim.exit("done");
    }

    private void perform(Heap heap, Sequence.Operation op) {
        long target = blocks[op.block()] + op.offset();
        switch (op.kind()) {
            case MALLOC -> place(op.block(), heap.malloc(op.length(), "block"));
            case CALLOC -> place(op.block(), heap.calloc(op.length(), "block"));
            case FREE -> heap.free(target);
            case STORE -> heap.write(target, new Field("block", "value", 0, (int) op.length()), op.value());
            case FILL -> heap.fill(target, op.length(), (int) op.value());
        }
    }

    private void place(int block, long address) {
        blocks[block] = address;
        placement = placement * 31 + (address - blocks[0]);
    }
}
