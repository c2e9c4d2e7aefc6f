package epsim.triage.internal.logs;

import static java.nio.charset.StandardCharsets.UTF_8;

import epsim.formats.internal.text.Words;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;

/** Reads logs that tests hold in memory. */
final class Logs {
    private Logs() {}

    static CrashLog read(byte[] bytes) {
        try {
            return CrashLog.read(new ByteArrayInputStream(bytes));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static CrashLog read(String text) {
        return read(text.getBytes(UTF_8));
    }

    /** One string per stack, such as {@code freed: free pool_drop main}. */
    static List<String> stacks(CrashLog log) {
        return log.stacks().stream()
                .map(stack -> Words.keyword(stack.role()) + ": " + String.join(" ", stack.functions()))
                .toList();
    }

    static List<String> stacks(String text) {
        return stacks(read(text));
    }
}
