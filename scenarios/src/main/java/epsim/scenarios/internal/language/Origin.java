package epsim.scenarios.internal.language;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.models.internal.catalogue.CatalogueException;
import java.util.IdentityHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Where the parts of a scenario stand in its file. It is no part of a scenario's meaning, so all origins are equal, and a
 * scenario that was read equals the same one built in code. It does not change once the file has been read.
 */
public final class Origin {
    /** The origin of a scenario that was built in code. */
    public static final Origin GENERATED = new Origin("generated scenario", true);

    private final String file;
    private final boolean generated;
    private final IdentityHashMap<Object, Position> positions = new IdentityHashMap<>();

    public Origin(String file) {
        this(file, false);
    }

    /** {@code generated} says that no person chose the scenario's names and steps. */
    public Origin(String file, boolean generated) {
        this.file = file;
        this.generated = generated;
    }

    public boolean isGenerated() {
        return generated;
    }

    /** Where {@code part} stands, or else the file as a whole. */
    public Position positionOf(Object part) {
        return positions.getOrDefault(part, Position.wholeOf(file));
    }

    public String file() {
        return file;
    }

    /** An error at {@code part}, the very step, name or string that the scenario holds. */
    public ScenarioException error(Object part, String problem) {
        return new ScenarioException(positionOf(part), problem);
    }

    @CanIgnoreReturnValue
    public <T> T place(T part, Position position) {
        positions.put(part, position);
        return part;
    }

    /** Asks a catalogue, and places its complaint at {@code part}. */
    @CanIgnoreReturnValue
    public <T> T lookUp(Object part, Supplier<T> question) {
        try {
            return question.get();
        } catch (CatalogueException e) {
            throw error(part, String.valueOf(e.getMessage()));
        }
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
