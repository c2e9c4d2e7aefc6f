package epsim.explore.internal.workers;

/** A model broke a rule of the simulator: it never came back, or did not do the same twice. It is never a finding. */
public class SimulationFault extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public SimulationFault(String message) {
        super(message);
    }

    public SimulationFault(String message, Throwable cause) {
        super(message, cause);
    }
}
