package epsim.triage.internal.logs;

import static epsim.triage.internal.logs.LoggedStack.SIGNAL_FRAME;
import static epsim.triage.internal.logs.LoggedStack.UNKNOWN;
import static epsim.triage.internal.logs.PrintedFrame.UNNUMBERED;

import epsim.triage.internal.logs.PrintedFrame.Certainty;
import epsim.triage.internal.logs.PrintedFrame.Style;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads the frames in a passage. It is first cut wherever a frame may start, and each part is then read once, so
 * prefixes and two frames on a line need no special care and the work stays linear.
 */
final class FrameSyntax {
    private static final Landmark START = new Landmark(
            Pattern.compile("frame #?(?<lldb>\\d{1,7}+): "
                    + "|#(?<hash>\\d{1,7}+)(?: ++|$)"
                    + "|\\b(?<valgrind>at|by) 0x\\p{XDigit}{1,16}+(?:: ?|$)"
                    + "|\\[ ?(?<bracket>\\d{1,4}+)\\] ++(?=[\\w./(]|$)"
                    + "|(?<bare>\\d{1,7}+) ++(?=0x|[A-Za-z_./]|\\(anon|<signal|<null>)"),
            FrameSyntax::mayStart);

    private static final Pattern ADDRESS = Pattern.compile("0x\\p{XDigit}{1,16}+(?: ++(?<in>in(?: ++|$))?|$)");
    private static final Pattern NO_NAME =
            Pattern.compile("\\?\\?|<null>|<unknown|n/a |\\((?:[^()]*\\+ ?0x|<unknown|/)");

    /** The arguments, file or module that follow a name. */
    private static final Pattern AFTER_NAME =
            Pattern.compile(" ++(?:\\(|at |from |<null>|\\[|\\+ ?\\d|[\\w+~-]*+[./]|\\w++:\\d|\\?)|\\+0x");

    /** What only a debugger or sanitizer puts after a name: proof enough where neither # nor address is left. */
    private static final Pattern TOOL_TAIL =
            Pattern.compile("\\S \\(\\w++=(?!=)[^;]*+$|\\) ++(?:at|from) |\\([^() ]+\\+0x");

    private static final Pattern FILE_AND_LINE = Pattern.compile("[\\w?]:\\d|<null>");

    /** {@code MODULE(FUNC+0xOFF) [0xADDR]}, of which only the address is always there. */
    private static final Pattern SYMBOL = Pattern.compile(
            "(?:\\((?<function>[\\w.$@]*+)(?:[+-](?:0x)?+\\p{XDigit}++)?+\\) ?|(?<=[\\w.]))\\[0x\\p{XDigit}++\\]");

    private static final Pattern SYMBOL_CUT =
            Pattern.compile("[\\w./+-]*+(?:\\((?<function>[\\w.$@]*+)\\S*+ ?)?+(?:\\[\\w*+)?+");
    private static final Pattern LLDB_MODULE = Pattern.compile("[^` ]*+`|[^ ]*?\\.(?:so[.\\d]*+|dylib)");
    private static final String LLDB_INLINED = " [inlined] ";

    /** Python's own frames look the same, but run outermost first. A rendered page drops {@code <unknown>}. */
    private static final Pattern QUOTED_FILE =
            Pattern.compile("File \"(?:<unknown>|[^\"]*\\.(?:[ch](?:pp|c)?|inl|cu))?\", line \\d++, in ");

    private FrameSyntax() {}

    static List<PrintedFrame> read(String text) {
        if (text.contains("File \"")) {
            Matcher quoted = QUOTED_FILE.matcher(text);
            if (quoted.find()) {
                String function = FunctionName.read(text.substring(quoted.end()).strip())
                        .map(FunctionName::name)
                        .orElse(UNKNOWN);
                return List.of(frame(Style.QUOTED_FILE, UNNUMBERED, function, Certainty.WHOLE));
            }
        }
        List<PrintedFrame> frames = new ArrayList<>(1);
        Optional<Matcher> next = START.find(text, 0);
        while (next.isPresent()) {
            Matcher start = next.get();
            next = START.find(text, start.end());
            String body = text.substring(start.end(), next.map(Matcher::start).orElse(text.length()));
            if (!frames.isEmpty() && frames.get(frames.size() - 1).certainty() == Certainty.DOUBTFUL) {
                // Only the last frame of a passage can be continued.
                frames.remove(frames.size() - 1);
            }
            read(start, body.stripTrailing()).ifPresent(frames::add);
        }

        if (frames.stream().allMatch(frame -> frame.certainty() == Certainty.DOUBTFUL)) {
            List<PrintedFrame> unnumbered = unnumberedSymbols(text);
            return unnumbered.isEmpty()
                            || (!frames.isEmpty() && unnumbered.get(0).certainty() != Certainty.WHOLE)
                    ? frames
                    : unnumbered;
        }
        return frames;
    }

    private static boolean mayStart(String text, int index) {
        return switch (text.charAt(index)) {
            case '#', '[' -> true;
            case 'f' -> text.startsWith("frame ", index);
            case 'a', 'b' -> text.startsWith(" 0x", index + 2);
            default -> Landmark.isDigit(text, index) && (index == 0 || " ]|".indexOf(text.charAt(index - 1)) >= 0);
        };
    }

    private static Optional<PrintedFrame> read(Matcher start, String body) {
        if (start.group("lldb") != null) {
            return Optional.of(lldb(Integer.parseInt(start.group("lldb")), body));
        }
        if (start.group("valgrind") != null) {
            int number = start.group("valgrind").equals("at") ? 0 : UNNUMBERED;
            return named(Style.VALGRIND, number, body.replace("(below main)", "__libc_start_main"))
                    .map(frame -> body.contains("(") || body.startsWith("???") || body.contains("_")
                            ? frame
                            : doubted(frame));
        }
        if (start.group("bracket") != null) {
            return symbol(Integer.parseInt(start.group("bracket")), body);
        }
        boolean hash = start.group("hash") != null;
        if (!hash && isProse(body)) {
            return Optional.empty();
        }
        int number = Integer.parseInt(start.group(hash ? "hash" : "bare"));
        if (body.startsWith("<signal handler") || (hash && body.isEmpty())) {
            // A rendered page takes <signal handler called> for a tag, and leaves the number alone.
            return Optional.of(
                    frame(Style.NUMBERED, number, SIGNAL_FRAME, body.isEmpty() ? Certainty.CUT : Certainty.WHOLE));
        }
        Optional<PrintedFrame> symbol = symbol(number, body);
        return symbol.isPresent() && (body.contains("[0x") || body.startsWith("/") || body.startsWith("."))
                ? symbol
                : numbered(number, hash, body);
    }

    /** Logs are full of numbers with words after them, and most can be dismissed at a glance. */
    private static boolean isProse(String body) {
        return !body.startsWith("0x")
                && body.contains(" ")
                && body.indexOf('(') < 0
                && body.indexOf('<') < 0
                && !body.contains("[0x");
    }

    private static Optional<PrintedFrame> numbered(int number, boolean hash, String body) {
        Matcher address = ADDRESS.matcher(body);
        boolean hasAddress = address.lookingAt();
        String text = hasAddress ? body.substring(address.end()) : body;
        boolean proven =
                (hasAddress && (hash || address.group("in") != null)) || isVouchedFor(text, hash || hasAddress);
        return named(Style.NUMBERED, number, text).map(frame -> proven ? frame : doubted(frame));
    }

    private static boolean isVouchedFor(String text, boolean fileSuffices) {
        return (fileSuffices && FILE_AND_LINE.matcher(text).find())
                || (text.contains("(") && TOOL_TAIL.matcher(text).find());
    }

    private static PrintedFrame lldb(int number, String body) {
        Matcher address = ADDRESS.matcher(body);
        String text = address.lookingAt() ? body.substring(address.end()) : body;
        Matcher module = LLDB_MODULE.matcher(text);
        if (!module.lookingAt()) {
            return frame(Style.LLDB, number, UNKNOWN, Certainty.CUT);
        }
        List<String> functions = new ArrayList<>();
        for (String part : text.substring(module.end()).split(Pattern.quote(LLDB_INLINED), 2)) {
            functions.add(
                    0,
                    FunctionName.read(part)
                            .map(FunctionName::name)
                            .filter(name -> !name.startsWith("___lldb_unnamed"))
                            .orElse(UNKNOWN));
        }
        boolean whole = text.contains(" +") || text.contains(" at ");
        return new PrintedFrame(Style.LLDB, number, functions, whole ? Certainty.WHOLE : Certainty.CUT);
    }

    private static Optional<PrintedFrame> named(Style style, int number, String text) {
        if (NO_NAME.matcher(text).lookingAt()) {
            return Optional.of(frame(style, number, UNKNOWN, Certainty.WHOLE));
        }
        Optional<FunctionName> function = FunctionName.read(text);
        if (function.isEmpty()) {
            return Optional.of(frame(style, number, UNKNOWN, text.isEmpty() ? Certainty.CUT : Certainty.DOUBTFUL));
        }
        return Optional.of(frame(
                style, number, function.get().name(), certaintyOf(function.get().rest())));
    }

    private static Certainty certaintyOf(String afterName) {
        int parameters = FunctionName.skipGroup(afterName, 0, '(', ')');
        if (parameters == afterName.length() || afterName.startsWith("...")) {
            return Certainty.CUT;
        }
        boolean afterParameters = parameters > 0 && afterName.startsWith(" ", parameters);
        return afterParameters || AFTER_NAME.matcher(afterName).lookingAt() ? Certainty.WHOLE : Certainty.DOUBTFUL;
    }

    private static Optional<PrintedFrame> symbol(int number, String body) {
        Matcher whole = SYMBOL.matcher(body);
        if (whole.find() && body.lastIndexOf(' ', whole.start()) < 0) {
            return Optional.of(frame(Style.SYMBOLS, number, functionOf(whole), Certainty.WHOLE));
        }
        Matcher cut = SYMBOL_CUT.matcher(body);
        if (!cut.matches()) {
            return Optional.empty();
        }
        boolean isFrame = number != UNNUMBERED && body.contains("/") && body.contains("(");
        return Optional.of(frame(Style.SYMBOLS, number, functionOf(cut), isFrame ? Certainty.CUT : Certainty.DOUBTFUL));
    }

    private static List<PrintedFrame> unnumberedSymbols(String text) {
        List<PrintedFrame> frames = new ArrayList<>();
        if (text.contains("[0x")) {
            Matcher symbol = SYMBOL.matcher(text);
            while (symbol.find()) {
                frames.add(frame(Style.SYMBOLS, UNNUMBERED, functionOf(symbol), Certainty.WHOLE));
            }
        }
        String lastWord = text.substring(text.lastIndexOf(' ') + 1);
        if (frames.isEmpty() && lastWord.contains("/") && (lastWord.contains("(") || lastWord.contains("["))) {
            symbol(UNNUMBERED, lastWord).ifPresent(frames::add);
        }
        return frames;
    }

    private static String functionOf(Matcher symbol) {
        return FunctionName.read(Objects.toString(symbol.group("function"), ""))
                .map(FunctionName::name)
                .orElse(UNKNOWN);
    }

    private static PrintedFrame frame(Style style, int number, String function, Certainty certainty) {
        return new PrintedFrame(style, number, List.of(function), certainty);
    }

    private static PrintedFrame doubted(PrintedFrame frame) {
        return new PrintedFrame(frame.style(), frame.number(), frame.functions(), Certainty.DOUBTFUL);
    }
}
