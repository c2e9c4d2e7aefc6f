package epsim.models.fabric;

/** An object that {@code fi_close} closes. */
public interface Fid {
    int close();
}
