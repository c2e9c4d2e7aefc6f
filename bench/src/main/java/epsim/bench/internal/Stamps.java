package epsim.bench.internal;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/**
 * Moments noted from inside a Lincheck test. Lincheck rolls back fields and collections after each invocation and
 * replaces {@code System.nanoTime}, but it leaves {@code java.io} and {@code java.time} alone.
 */
final class Stamps {
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private final DataOutputStream out = new DataOutputStream(bytes);

    void stamp() {
        try {
            out.writeLong(ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    long[] micros() {
        long[] micros = new long[bytes.size() / Long.BYTES];
        ByteBuffer.wrap(bytes.toByteArray()).asLongBuffer().get(micros);
        return micros;
    }
}
