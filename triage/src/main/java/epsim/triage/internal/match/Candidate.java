package epsim.triage.internal.match;

import static com.google.common.collect.ImmutableSet.toImmutableSet;

import com.google.common.base.Splitter;
import com.google.common.collect.Sets;
import epsim.models.internal.catalogue.UpstreamFix;
import epsim.triage.internal.logs.Symptom.Family;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** An upstream fix that the crashed program may lack, and how well it fits an incident. */
final class Candidate {
    /** What a clue is worth, against 1 if the fix changed that very function. */
    private static final double NAMED = 0.8;

    private static final double SAME_FILE = 0.3;
    private static final double SIMILAR_NAME = 0.5;

    /** A fix that changed many functions is near many crashes by chance. */
    private static final double PER_FUNCTION = 0.1;

    /** Below this a fix is near nothing but a passing mention or a faintly similar name. */
    private static final double LEAST_NEARNESS = 0.08;

    private final String repository;
    private final UpstreamFix fix;
    private final Set<String> changed;
    private final Set<String> named;
    private final List<List<String>> changedWords;
    private final double prior;

    /** A log may have thousands of incidents, with mostly the same functions. */
    private final Map<String, Double> similarities = new HashMap<>();

    Candidate(String repository, UpstreamFix fix, Era era) {
        this.repository = repository;
        this.fix = fix;
        changed = fix.functions().stream().map(ClassifiedFrame::keyOf).collect(toImmutableSet());
        named = fix.named().stream().map(ClassifiedFrame::keyOf).collect(toImmutableSet());
        changedWords = changed.stream().map(Candidate::words).toList();
        prior = era.fit(fix) / Math.sqrt(1 + PER_FUNCTION * changed.size());
    }

    Optional<Lead> weigh(Clues clues) {
        List<String> changedHere = new ArrayList<>();
        List<String> namedHere = new ArrayList<>();
        double nearness = 0;
        double similarity = 0;
        for (Map.Entry<String, Clues.Clue> entry : clues.functions().entrySet()) {
            Clues.Clue clue = entry.getValue();
            if (changed.contains(entry.getKey())) {
                changedHere.add(clue.function());
                nearness += clue.weight();
            } else if (named.contains(entry.getKey())) {
                namedHere.add(clue.function());
                nearness += NAMED * clue.weight();
            } else if (SIMILAR_NAME * clue.weight() >= LEAST_NEARNESS) {
                similarity = Math.max(
                        similarity, clue.weight() * similarities.computeIfAbsent(entry.getKey(), this::similarity));
            }
        }
        Optional<String> file =
                clues.files().stream().filter(fix.changed()::containsKey).findFirst();
        nearness += SIMILAR_NAME * similarity + (file.isPresent() ? SAME_FILE : 0);
        if (nearness < LEAST_NEARNESS) {
            return Optional.empty();
        }
        String reason = reason(changedHere, namedHere, file);
        changedHere.addAll(namedHere);
        return Optional.of(new Lead(repository, fix, reason, List.copyOf(changedHere), nearness * prior * fit(clues)));
    }

    private String reason(List<String> changedHere, List<String> namedHere, Optional<String> file) {
        if (!changedHere.isEmpty()) {
            return "changed " + String.join(", ", changedHere);
        }
        if (!namedHere.isEmpty()) {
            return "names " + String.join(", ", namedHere) + " in its message";
        }
        return file.map(name -> "changed " + name + ", the file of the assertion")
                .orElse("changed no function of the log, only one with a similar name");
    }

    /** C names a function after its module and object, so shared words stand in for a call graph. */
    private double similarity(String key) {
        List<String> words = words(key);
        double best = 0;
        for (List<String> other : changedWords) {
            if (other.get(0).equals(words.get(0))) {
                Set<String> ours = Set.copyOf(words);
                Set<String> theirs = Set.copyOf(other);
                double share = (double) Sets.intersection(ours, theirs).size()
                        / Sets.union(ours, theirs).size();
                best = Math.max(best, share);
            }
        }
        return best;
    }

    /** How well the kind of the bug fits the symptom. A race or a stale pointer can end in almost anything. */
    private double fit(Clues clues) {
        if (clues.family().isEmpty()) {
            return fix.kind() == UpstreamFix.Kind.LEAK ? 0.5 : 1;
        }
        Family family = clues.family().get();
        return switch (fix.kind()) {
            case USE_AFTER_FREE, DOUBLE_FREE, NULL_DEREFERENCE, CRASH ->
                family != Family.CRASH ? 0.4 : clues.assertion() ? 0.8 : 1;
            case ASSERTION -> family != Family.CRASH ? 0.3 : clues.assertion() ? 1 : 0.7;
            case RACE -> family == Family.RACE ? 1 : family == Family.LEAK ? 0.3 : 0.8;
            case DEADLOCK, HANG -> family == Family.STUCK ? 1 : 0.4;
            case LEAK -> family == Family.LEAK ? 1 : clues.assertion() ? 0.5 : 0.3;
            case UNKNOWN -> 0.5;
        };
    }

    private static List<String> words(String key) {
        return Splitter.on('_').splitToList(key);
    }
}
