package epsim.models;

import java.util.List;

/** A step that only one model understands. A scenario may give its first parameter alone, without the key. */
public record OwnStep(String name, String description, List<Parameter> parameters) {
    public OwnStep {
        parameters = List.copyOf(parameters);
    }
}
