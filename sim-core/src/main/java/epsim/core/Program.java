package epsim.core;

/** What is simulated: the body of the main thread. It builds all of its state anew in each run. */
@FunctionalInterface
public interface Program {
    void run(Sim sim);
}
