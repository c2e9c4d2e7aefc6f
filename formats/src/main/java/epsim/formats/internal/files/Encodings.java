package epsim.formats.internal.files;

import com.fasterxml.jackson.core.ErrorReportConfiguration;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteConstraints;
import com.fasterxml.jackson.core.io.ContentReference;
import com.fasterxml.jackson.core.io.IOContext;
import com.fasterxml.jackson.core.json.ByteSourceJsonBootstrapper;
import com.fasterxml.jackson.core.util.BufferRecycler;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;

/** Has Jackson tell UTF-16, with or without a byte order mark, from UTF-8. */
public final class Encodings {
    /** How many bytes of a text decide its encoding. */
    public static final int DECIDING_BYTES = 2;

    private Encodings() {}

    /** The encoding of the text that starts with these bytes. Decoding it keeps a byte order mark, as U+FEFF. */
    public static Charset of(byte[] start) {
        // Jackson wants four bytes. Given four real ones, it would refuse some binary data as a rare form of UTF-32.
        byte[] head = {' ', ' ', ' ', ' '};
        System.arraycopy(start, 0, head, 0, Math.min(start.length, DECIDING_BYTES));
        try (IOContext context = new IOContext(
                StreamReadConstraints.defaults(),
                StreamWriteConstraints.defaults(),
                ErrorReportConfiguration.defaults(),
                new BufferRecycler(),
                ContentReference.unknown(),
                false)) {
            return Charset.forName(new ByteSourceJsonBootstrapper(context, head, 0, head.length)
                    .detectEncoding()
                    .getJavaName());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
