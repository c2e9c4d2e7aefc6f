package epsim.upstream.internal.record;

import com.google.common.base.Splitter;
import com.google.common.collect.HashBasedTable;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Range;
import com.google.common.collect.RangeMap;
import com.google.common.collect.Table;
import com.google.common.collect.TreeRangeMap;
import epsim.upstream.internal.record.log.Callers;
import epsim.upstream.internal.record.log.ProcessLog;
import java.io.File;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Names the functions of a log's addresses with binutils. Without those, or without symbols, nothing is named. */
final class SymbolTables {
    private static final Pattern LINE = Pattern.compile("(?:.*/)?([^/?][^/]*:[1-9]\\d*)(?: \\(.*\\))?");
    private static final Pattern SYMBOL =
            Pattern.compile("^(\\p{XDigit}+) (\\p{XDigit}+) [tTwW] ([^@\\n]+)", Pattern.MULTILINE);

    private final Tools tools;

    /** By file, and place in the file. The ranks of one program share them. */
    private final Table<String, Long, List<Callers.Caller>> found = HashBasedTable.create();

    SymbolTables(Tools tools) {
        this.tools = tools;
    }

    Callers of(ProcessLog log) {
        Set<Long> addresses = new TreeSet<>(log.routines().values());
        log.entries().forEach(entry -> entry.frames().forEach(frame -> addresses.add(frame - 1)));
        Map<Long, List<Callers.Caller>> callers = new HashMap<>();
        for (ProcessLog.Code code : log.code()) {
            List<Long> inside = addresses.stream()
                    .filter(it -> it >= code.start() && it < code.end())
                    .toList();
            lookUp(
                    code.path(),
                    inside.stream()
                            .map(it -> it - code.base())
                            .filter(it -> !found.contains(code.path(), it))
                            .toList());
            inside.forEach(it -> callers.put(it, found.row(code.path()).getOrDefault(it - code.base(), List.of())));
        }
        return address -> callers.getOrDefault(address, List.of());
    }

    private void lookUp(String file, List<Long> places) {
        if (places.isEmpty() || !new File(file).isFile()) {
            return;
        }
        tools.find("addr2line").ifPresent(tool -> fromLines(tool, file, places));
        List<Long> unnamed =
                places.stream().filter(place -> !found.contains(file, place)).toList();
        if (!unnamed.isEmpty()) {
            tools.find("nm").ifPresent(tool -> fromSymbols(tool, file, unnamed));
        }
    }

    /** Without a line, addr2line gives the nearest symbol, which in a stripped file is another function's. */
    private void fromLines(String addr2line, String file, List<Long> places) {
        String input = places.stream()
                .map(place -> "0x" + Long.toHexString(place) + "\n")
                .collect(Collectors.joining());
        String output = tools.run(addr2line, List.of("-a", "-f", "-i", "-C", "-e", file), input)
                .output();
        List<String> answers = Splitter.onPattern("(?m)^0x\\p{XDigit}+\\n").splitToList(output);
        for (int index = 0; index < places.size() && answers.size() == places.size() + 1; index++) {
            List<Callers.Caller> callers = new ArrayList<>();
            for (List<String> pair :
                    Lists.partition(answers.get(index + 1).lines().toList(), 2)) {
                Matcher line = LINE.matcher(Iterables.getLast(pair));
                if (line.matches()) {
                    callers.add(new Callers.Caller(plain(pair.get(0)), line.group(1)));
                }
            }
            if (!callers.isEmpty()) {
                found.put(file, places.get(index), callers);
            }
        }
    }

    private void fromSymbols(String nm, String file, List<Long> places) {
        RangeMap<Long, String> functions = TreeRangeMap.create();
        for (String table : List.of("--dynamic", "--no-sort")) {
            SYMBOL.matcher(tools.run(nm, List.of(table, "-S", "-C", "--defined-only", file), "")
                            .output())
                    .results()
                    .forEach(symbol -> {
                        long start = Long.parseUnsignedLong(symbol.group(1), 16);
                        functions.put(
                                Range.closedOpen(start, start + Long.parseLong(symbol.group(2), 16)), symbol.group(3));
                    });
        }
        for (long place : places) {
            found.put(
                    file,
                    place,
                    Stream.ofNullable(functions.get(place))
                            .map(name -> new Callers.Caller(plain(name), new File(file).getName()))
                            .toList());
        }
    }

    /** Without the parameters and template arguments of C++, or the suffix of an optimised copy. */
    private static String plain(String function) {
        String name = function.replace("(anonymous namespace)::", "");
        for (String before = ""; !name.equals(before); ) {
            before = name;
            name = name.replaceAll("<[^<>]*>|\\([^()]*\\)( const)?", "");
        }
        return name.replaceFirst("(\\.| \\[clone ).*", "").replaceFirst(".* ", "");
    }
}
