package epsim.upstream.internal.plan;

import epsim.core.internal.trace.Trace;
import epsim.explore.internal.target.ScenarioTarget;
import epsim.models.Arguments;
import epsim.scenarios.internal.interpreter.actions.ParsedArguments;
import epsim.scenarios.internal.language.Scenario;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The order of one run of the model: calls, thread switches, choices, device events and faults. */
public final class Plan {
    /** The models' settings that the scheduler applies to sockets. */
    private static final Set<String> SOCKET_SETTINGS = Set.of("segment-size", "socket-buffer", "receive-buffers");

    private static final int MOST_ALTERNATIVES = 60;
    private static final int BEYOND_ANY_CALL = 1_000_000;
    private static final int RANK_OF_NO_STOP = 3;
    /** How many alternatives of a decisive guess are tried for each one of another. */
    private static final int INDECISIVE = 8;

    private final List<Move> moves;
    private final List<Guess> guesses;
    private final SymbolTable symbols;

    Plan(List<Move> moves, List<Guess> guesses, SymbolTable symbols) {
        this.moves = List.copyOf(moves);
        this.guesses = List.copyOf(guesses);
        this.symbols = symbols;
    }

    /** {@code functions} are those in the library's symbol table. */
    public static Plan of(Trace trace, ScenarioTarget target, Set<String> functions) {
        Plan plan = new PlanWriter(trace, new SymbolTable(functions)).write();
        Scenario scenario = target.resolved();
        Arguments settings = new ParsedArguments(target.provider().settings(), scenario.settings(), scenario.origin());
        for (var setting : target.provider().settings()) {
            String name = setting.name();
            if (SOCKET_SETTINGS.contains(name)) {
                plan = plan.followedBy(Move.setting(name, settings.number(name)));
            }
        }
        return plan;
    }

    public String text() {
        return moves.stream().map(Move::line).collect(Collectors.joining());
    }

    /** How many of its numbers are guessed: one for each stop inside a call, and for each allocation that fails. */
    public int guesses() {
        return guesses.size();
    }

    public Calls callsOf(String thread) {
        return new Calls(moves.stream()
                .filter(move -> move.isCallOf(thread))
                .map(Move::text)
                .toList());
    }

    /**
     * This plan with peers on sockets that answer at once, whole, whatever its events say. A real connection takes more
     * packets than the model's, so an application may otherwise poll too few times.
     */
    public Optional<Plan> withEagerPeers() {
        return moves.stream().anyMatch(move -> move.kind() == Move.Kind.SET)
                        && moves.stream().anyMatch(move -> move.kind() == Move.Kind.EVENT)
                ? Optional.of(followedBy(Move.setting("eager-peers", 1)))
                : Optional.empty();
    }

    /** This plan with each guess at the likeliest of the places that a run of it has logged. */
    public Plan fittedTo(String log) {
        List<Place> places = Place.in(log, symbols);
        Plan plan = this;
        for (Guess guess : guesses) {
            List<Integer> ranked = ranked(guess, places);
            plan = ranked.isEmpty() ? plan : plan.with(guess, ranked.get(0));
        }
        return plan;
    }

    /** The plans that differ from this in one guess, the likeliest first. */
    public List<Plan> nearby(String log) {
        record Alternative(Guess guess, int number, int unlikelihood) {}
        List<Place> places = Place.in(log, symbols);
        List<Alternative> all = new ArrayList<>();
        for (Guess guess : guesses) {
            List<Integer> numbers = new ArrayList<>(ranked(guess, places));
            // A call that is not stopped may go further, and so come by places that this log lacks.
            if (guess instanceof Stop) {
                numbers.add(Math.min(numbers.size(), RANK_OF_NO_STOP), BEYOND_ANY_CALL);
            }
            for (int rank = 0; rank < Math.min(numbers.size(), MOST_ALTERNATIVES); rank++) {
                all.add(new Alternative(guess, numbers.get(rank), rank * (guess.isDecisive() ? 1 : INDECISIVE)));
            }
        }
        return all.stream()
                .sorted(Comparator.comparingInt(Alternative::unlikelihood))
                .map(alternative -> with(alternative.guess(), alternative.number()))
                .toList();
    }

    private static List<Integer> ranked(Guess guess, List<Place> places) {
        return guess.ranked(
                places.stream().filter(place -> place.line() == guess.line()).toList());
    }

    private Plan with(Guess guess, int number) {
        List<Move> changed = new ArrayList<>(moves);
        changed.set(guess.move(), moves.get(guess.move()).withNumber(number));
        return new Plan(changed, guesses, symbols);
    }

    private Plan followedBy(Move move) {
        List<Move> longer = new ArrayList<>(moves);
        longer.add(move);
        return new Plan(longer, guesses, symbols);
    }
}
