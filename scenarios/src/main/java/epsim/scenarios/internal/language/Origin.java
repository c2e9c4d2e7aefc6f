package epsim.scenarios.internal.language;

import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Where the parts of a scenario stand in its file. It is no part of a scenario's meaning, so all origins are equal, and a
 * scenario that was read equals the same one built in code.
 */
public final class Origin {
    /** The origin of a scenario that was built in code. */
    public static final Origin GENERATED = new Origin("generated scenario", new IdentityHashMap<>());

    private final String file;
    private final IdentityHashMap<Object, Position> positions;

    Origin(String file, IdentityHashMap<Object, Position> positions) {
        this.file = file;
        this.positions = positions;
    }

    public String file() {
        return file;
    }

    /** An error at {@code part}, the very step, name or string that the scenario holds. */
    public ScenarioException error(Object part, String problem) {
        return new ScenarioException(positions.getOrDefault(part, Position.wholeOf(file)), problem);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Origin;
    }

    @Override
    public int hashCode() {
        return 0;
    }

    @Override
    public String toString() {
        return file;
    }
}
