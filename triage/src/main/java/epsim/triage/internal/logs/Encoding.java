package epsim.triage.internal.logs;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;

/** Tells UTF-16, which PowerShell's redirection writes, from UTF-8. Frames are ASCII, so Latin-1 reads well as UTF-8. */
final class Encoding {
    private static final int SAMPLE_BYTES = 1024;

    private Encoding() {}

    /** Malformed bytes become U+FFFD. A byte order mark stays, as U+FEFF. */
    static Reader decode(InputStream bytes) throws IOException {
        BufferedInputStream buffered = new BufferedInputStream(bytes);
        buffered.mark(SAMPLE_BYTES);
        byte[] sample = buffered.readNBytes(SAMPLE_BYTES);
        buffered.reset();
        return new InputStreamReader(buffered, charset(sample));
    }

    private static Charset charset(byte[] sample) {
        int mark = sample.length < 2 ? 0 : (sample[0] & 0xff) << 8 | (sample[1] & 0xff);
        // Without a mark, ASCII in UTF-16 shows as zeros in every other byte.
        int zerosEvenMinusOdd = 0;
        for (int i = 0; i < sample.length; i++) {
            if (sample[i] == 0) {
                zerosEvenMinusOdd += i % 2 == 0 ? 1 : -1;
            }
        }
        if (mark == 0xfeff || zerosEvenMinusOdd > sample.length / 4) {
            return UTF_16BE;
        }
        return mark == 0xfffe || -zerosEvenMinusOdd > sample.length / 4 ? UTF_16LE : UTF_8;
    }
}
