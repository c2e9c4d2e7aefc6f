package epsim.upstream.internal.drift;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The functions and macros of a C file, told by layout: a definition's body ends with a brace in the first column, as
 * in all the modelled projects. Counting braces would be thrown off by {@code #if}.
 */
final class CSource {
    private static final Pattern MACRO = Pattern.compile("\\s*#\\s*define\\s+(\\w+).*");

    /** {@code head} is what comes before the body. */
    private record Definition(String head, String text) {}

    private final List<Definition> definitions = new ArrayList<>();

    CSource(List<String> lines) {
        Iterator<String> code =
                withoutComments(String.join("\n", lines)).lines().iterator();
        StringBuilder text = new StringBuilder();
        while (code.hasNext()) {
            String line = code.next();
            boolean inBody = text.indexOf("{") >= 0;
            if (!inBody && line.stripLeading().startsWith("#")) {
                directive(line, code);
                continue;
            }
            text.append(line).append('\n');
            if (line.startsWith("}")
                    || (!inBody && line.contains("{") && line.stripTrailing().endsWith("}"))) {
                definitions.add(new Definition(text.substring(0, Math.max(0, text.indexOf("{"))), text.toString()));
                text.setLength(0);
            } else if (!inBody
                    && (opensScope(line)
                            || (!line.contains("{") && line.stripTrailing().endsWith(";")))) {
                text.setLength(0);
            }
        }
    }

    /** The code of every definition of this name, without comments and spacing; empty if there is none. */
    String codeOf(String function) {
        String name = function.substring(function.lastIndexOf(':') + 1);
        // A name before a comma is the argument of a macro that defines the function, as with UCS_PROFILE_FUNC.
        Pattern defines = Pattern.compile("\\b" + Pattern.quote(name) + "\\s*\\(|\\b[A-Z_]+\\s*\\((?:[^()]*,)?\\s*"
                + Pattern.quote(name) + "\\s*[,)]");
        return definitions.stream()
                .filter(definition -> definition.head().contains(name)
                        && defines.matcher(definition.head()).find())
                .map(definition -> definition.text().replaceAll("\\s+", ""))
                .collect(Collectors.joining());
    }

    private static boolean opensScope(String line) {
        return line.startsWith("extern \"C\"") || line.startsWith("namespace ");
    }

    private void directive(String first, Iterator<String> code) {
        StringBuilder text = new StringBuilder(first);
        String line = first;
        while (line.endsWith("\\") && code.hasNext()) {
            line = code.next();
            text.append(line);
        }
        Matcher macro = MACRO.matcher(first);
        if (macro.matches()) {
            definitions.add(new Definition(macro.group(1) + "(", text.toString()));
        }
    }

    private static String withoutComments(String source) {
        StringBuilder code = new StringBuilder(source.length());
        int at = 0;
        while (at < source.length()) {
            if (source.startsWith("/*", at)) {
                at = Math.min(find(source, "*/", at + 2) + 2, source.length());
            } else if (source.startsWith("//", at)) {
                at = find(source, "\n", at);
            } else {
                int end = source.charAt(at) == '"' || source.charAt(at) == '\'' ? endOfLiteral(source, at) : at + 1;
                code.append(source, at, end);
                at = end;
            }
        }
        return code.toString();
    }

    private static int find(String source, String text, int from) {
        int found = source.indexOf(text, from);
        return found < 0 ? source.length() : found;
    }

    private static int endOfLiteral(String source, int start) {
        int at = start + 1;
        while (at < source.length() && source.charAt(at) != source.charAt(start) && source.charAt(at) != '\n') {
            at += source.charAt(at) == '\\' ? 2 : 1;
        }
        return Math.min(at + 1, source.length());
    }
}
