package epsim.bench.internal.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import epsim.formats.internal.text.Words;

/**
 * A place in a model's bytecode where a fault can be planted.
 *
 * @param type the class, by its internal name
 * @param method its name, with a number if it is an overload or a lambda
 * @param ordinal which of the method's sites of this kind, from 1
 */
record Site(String type, String method, Kind kind, int ordinal, int line) {
    /** What is dropped. */
    enum Kind {
        FREE,
        UNLINK,
        /** Every lock and unlock of a method that has both. */
        LOCK_PAIR,
        /** The test of what an allocation, or taking from a list, returned. */
        NULL_CHECK
    }

    /** It has no line, so that it outlasts edits elsewhere in the file. */
    String name() {
        return type.substring(type.lastIndexOf('/') + 1) + "." + method + ":" + Words.keyword(kind) + "-" + ordinal;
    }

    /** Its place in a random order that stays the same when other sites come and go. */
    int rank() {
        return Hashing.sha256().hashString(name(), UTF_8).asInt();
    }
}
