package epsim.reports.internal.html;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Numbers distinct items, so that a page holds each only once. */
final class Table<T> {
    private final Map<T, Integer> numbers = new LinkedHashMap<>();

    int numberOf(T item) {
        return numbers.computeIfAbsent(item, unused -> numbers.size());
    }

    /** In the order of their numbers. */
    List<T> items() {
        return List.copyOf(numbers.keySet());
    }
}
