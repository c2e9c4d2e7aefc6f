package epsim.triage.internal.logs;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A function's name as tools agree on it: without return type, template arguments, parameters or compiler suffix.
 *
 * @param rest what follows the name
 */
record FunctionName(String name, String rest) {
    private static final int MAX_LENGTH = 160;
    private static final int MAX_WORDS = 6;
    private static final String ANONYMOUS = "(anonymous namespace)::";

    private static final Pattern IDENTIFIER = Pattern.compile(
            "operator(?:\\(\\)|\\[\\]| (?:new|delete)(?: ?\\[\\])?|[-+*/%^&|~!=<>]{1,3}+)" + "|~?[A-Za-z_$][\\w$]*+");

    /** What compilers and linkers add: {@code .isra.0}, {@code .cold}, {@code @@GLIBC_2.2.5}, an ABI tag. */
    private static final Pattern SUFFIX = Pattern.compile(
            "(?:\\.(?:isra|part|cold|constprop|lto_priv|localalias|llvm|clone|\\d++)\\b|@@?[\\w.]++|\\[abi:\\w++\\])*+");

    private static final Pattern MANGLED = Pattern.compile("_ZN?[KL]?(?=\\d)");
    private static final Pattern MANGLED_LENGTH = Pattern.compile("\\d{1,3}+");

    /** Reads the name that {@code text} starts with. */
    static Optional<FunctionName> read(String text) {
        String remaining = text;
        for (int words = 0; words < MAX_WORDS; words++) {
            Optional<FunctionName> word = readWord(remaining);
            if (word.isEmpty() || !word.get().isFollowedByName()) {
                // Only C++ prints a return type, so several plain words are prose.
                boolean prose =
                        words > 0 && word.isPresent() && !word.get().name.contains("::") && !remaining.contains("<");
                return prose ? Optional.empty() : word;
            }
            remaining = word.get().rest.replaceFirst("^[*&]*+ ", "");
        }
        return Optional.empty();
    }

    private boolean isFollowedByName() {
        int start = 0;
        while (start < rest.length() && (rest.charAt(start) == '*' || rest.charAt(start) == '&')) {
            start++;
        }
        if (!rest.startsWith(" ", start) || rest.startsWith(" at ") || rest.startsWith(" from ")) {
            return false;
        }
        return readWord(rest.substring(start + 1))
                .filter(next ->
                        next.rest.isEmpty() ? next.name.contains("::") : " (*&".indexOf(next.rest.charAt(0)) >= 0)
                .isPresent();
    }

    private static Optional<FunctionName> readWord(String text) {
        StringBuilder name = new StringBuilder();
        Matcher identifier = IDENTIFIER.matcher(text);
        int at = 0;
        while (true) {
            if (text.startsWith(ANONYMOUS, at)) {
                at += ANONYMOUS.length();
                continue;
            }
            if (!name.isEmpty() && text.startsWith("{lambda", at)) {
                name.append("{lambda}");
                at = skipGroup(text, at, '{', '}');
            } else if (identifier.region(at, text.length()).lookingAt()) {
                name.append(demangle(identifier.group()));
                Matcher suffix = SUFFIX.matcher(text).region(identifier.end(), text.length());
                at = skipGroup(text, suffix.lookingAt() ? suffix.end() : identifier.end(), '<', '>');
            } else {
                return Optional.empty();
            }
            // A lambda or local class is named after the whole signature of the function around it.
            int scope = skipGroup(text, at, '(', ')');
            scope += text.startsWith(" const::", scope) ? " const".length() : 0;
            if (!text.startsWith("::", scope)) {
                name.setLength(Math.min(name.length(), MAX_LENGTH));
                return Optional.of(new FunctionName(name.toString(), text.substring(at)));
            }
            name.append("::");
            at = scope + 2;
        }
    }

    /** The end of the bracketed group at {@code start}, or of the text if it never closes; {@code start} if none opens. */
    static int skipGroup(String text, int start, char open, char close) {
        int depth = 0;
        for (int at = start; at < text.length(); at++) {
            char c = text.charAt(at);
            depth += c == open ? 1 : c == close ? -1 : 0;
            if (depth <= 0) {
                return at == start ? start : at + 1;
            }
        }
        return text.length();
    }

    /** {@code backtrace_symbols} prints Itanium-mangled names. Plain and nested ones are decoded; others stay. */
    private static String demangle(String symbol) {
        Matcher prefix = MANGLED.matcher(symbol);
        if (!prefix.lookingAt()) {
            return symbol;
        }
        boolean nested = symbol.startsWith("_ZN");
        List<String> parts = new ArrayList<>();
        Matcher length = MANGLED_LENGTH.matcher(symbol);
        int at = prefix.end();
        while ((nested || parts.isEmpty()) && length.region(at, symbol.length()).lookingAt()) {
            at = Math.min(symbol.length(), length.end() + Integer.parseInt(length.group()));
            parts.add(symbol.substring(length.end(), at));
        }
        return String.join("::", parts);
    }
}
