package epsim.upstream.internal.export;

import static epsim.upstream.internal.export.CText.call;

import epsim.models.fabric.Errno;
import epsim.scenarios.internal.language.Result;
import java.util.stream.Collectors;

/** Puts a call inside the check of its result that the interpreter would make. */
final class ResultChecks {
    private ResultChecks() {}

    static String around(String expression, Result expected) {
        if (expected.equals(Result.ANY)) {
            return expression + ";";
        }
        if (expected.equals(Result.OK)) {
            return call("MUST", expression) + ";";
        }
        String allowed = expected.allowed().stream().map(ResultChecks::constant).collect(Collectors.joining(", "));
        return call("EXPECT", expression, allowed) + ";";
    }

    private static String constant(int result) {
        Errno error = Errno.of(result);
        if (result == Result.SUCCESS) {
            return "OK";
        }
        // Older headers lack the last of libfabric's own numbers.
        return error.result() != result || error.number() >= Errno.ENORX.number()
                ? Integer.toString(result)
                : "-FI_" + error;
    }
}
