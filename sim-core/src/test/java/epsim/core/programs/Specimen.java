package epsim.core.programs;

import epsim.core.Program;

/**
 * The programs. All but the last are written after the descriptions of their namesakes in SCTBench (Thomson, Donaldson
 * and Betts, 2014).
 */
public enum Specimen {
    BLUETOOTH_DRIVER,
    REORDER,
    TWOSTAGE,
    WRONGLOCK,
    WORK_STEALING_QUEUE,
    CLOSE_VERSUS_POLL;

    public Program program(Twin twin) {
        return sim -> run(new SimulatedMachine(sim), twin);
    }

    public void run(Machine machine, Twin twin) {
        switch (this) {
            case BLUETOOTH_DRIVER -> new BluetoothDriver(machine, twin).run();
            case REORDER -> Reorder.run(machine, twin);
            case TWOSTAGE -> TwoStage.run(machine, twin);
            case WRONGLOCK -> WrongLock.run(machine, twin);
            case WORK_STEALING_QUEUE -> new WorkStealingQueue(machine, twin).run();
            case CLOSE_VERSUS_POLL -> new CloseVersusPoll(machine, twin, CloseVersusPoll.Size.SMALL).run();
        }
    }
}
