package epsim.triage.internal.logs;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Bytes;
import epsim.formats.internal.files.Encodings;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;

/**
 * The stacks in a log.
 *
 * @param incidents the distinct ones, in the log's order
 * @param omitted how many were passed over, in the middle of a log with too many to keep
 */
public record CrashLog(List<Incident> incidents, long omitted, Remarks remarks) {
    public CrashLog {
        incidents = List.copyOf(incidents);
    }

    /** Reads to the end of the stream and leaves it open. Any bytes are acceptable. */
    public static CrashLog read(InputStream bytes) throws IOException {
        DistinctIncidents distinct = new DistinctIncidents();
        Assembler assembler = new Assembler(distinct::add);
        Unwrapper unwrapper = new Unwrapper(assembler);
        RemarkReader remarks = new RemarkReader();
        Lines lines = new Lines(text(new BufferedInputStream(bytes)));
        for (String line = lines.next(); line != null; line = lines.next()) {
            Passage.split(lines.number(), line).forEach(unwrapper::accept);
            remarks.read(lines.number(), line);
        }
        unwrapper.flush();
        assembler.finish();
        return distinct.toLog(remarks.remarks());
    }

    /** Malformed bytes become U+FFFD. Frames are ASCII, so Latin-1 reads well as UTF-8. */
    private static Reader text(BufferedInputStream bytes) throws IOException {
        skipHole(bytes);
        bytes.mark(2 * Encodings.DECIDING_BYTES);
        byte[] first = bytes.readNBytes(Encodings.DECIDING_BYTES);
        Charset second = Encodings.of(bytes.readNBytes(Encodings.DECIDING_BYTES));
        bytes.reset();
        Charset encoding = Encodings.of(first);
        // One stray zero looks like the start of UTF-16, but the next character does not.
        boolean strayZero = Bytes.contains(first, (byte) 0) && !encoding.equals(second);
        return new InputStreamReader(bytes, strayZero ? UTF_8 : encoding);
    }

    /** A log that was emptied while its writer kept it open starts with zeros in place of the old text. */
    private static void skipHole(BufferedInputStream bytes) throws IOException {
        bytes.mark(2);
        if (Arrays.equals(bytes.readNBytes(2), new byte[2])) {
            do {
                bytes.mark(1);
            } while (bytes.read() == 0);
        }
        bytes.reset();
    }

    /** The stacks of all incidents. */
    public List<LoggedStack> stacks() {
        return incidents.stream()
                .flatMap(incident -> incident.stacks().stream())
                .toList();
    }
}
