package epsim.scenarios.internal.language;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import epsim.models.Parameter;
import epsim.models.Provider;
import epsim.models.fabric.Fabric.Feature;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One thing that a thread does. Its {@link StepKind} says which keys it has.
 *
 * @param keyword that of the kind, but for a fault point or a provider's own step
 * @param values of each key that does not have its default; a provider's own step holds them as the file spells them
 * @param result what the call must return, if the step says
 * @param bodies the lists of steps inside: none, one, or one per branch
 */
public record Step(
        StepKind kind, String keyword, Map<String, List<?>> values, Optional<Result> result, List<List<Step>> bodies) {
    public Step {
        values = ImmutableMap.copyOf(values);
        bodies =
                bodies.isEmpty() ? List.of() : bodies.stream().map(List::copyOf).toList();
    }

    public static Step of(StepKind kind) {
        return of(kind, kind.description.keyword);
    }

    /** A step with a value for one key. */
    public static <T> Step of(StepKind kind, Key<T> key, T value) {
        return of(kind).with(key, value);
    }

    public static Step of(StepKind kind, String keyword) {
        return new Step(kind, keyword, Map.of(), Optional.empty(), List.of());
    }

    /** A step that makes something under this name. */
    public static Step making(StepKind kind, String name) {
        return of(kind, of(kind).nameKey().orElseThrow(), name);
    }

    /** A fault point of the engine or of the provider, such as {@code allocation-fails}. */
    public static Step faultPoint(String name, int times) {
        return of(StepKind.FAULT_POINT, name).with(Keys.STRIKES, times);
    }

    public static Step own(String keyword, Map<String, String> arguments) {
        return of(StepKind.OWN, keyword).withArguments(arguments);
    }

    /** The key's values or its default; none if this kind of step has no such key. */
    public <T> List<T> all(Key<T> key) {
        if (!kind.keys().contains(key)) {
            return List.of();
        }
        List<?> given = values.get(key.name());
        return given == null ? key.defaults() : Lists.transform(given, key::cast);
    }

    public <T> Optional<T> find(Key<T> key) {
        List<T> all = all(key);
        return all.isEmpty() ? Optional.empty() : Optional.of(all.get(0));
    }

    /** The value of a key that is required or has a default. */
    public <T> T get(Key<T> key) {
        return find(key).orElseThrow(() -> new IllegalArgumentException("'" + keyword + "' has no " + key.name()));
    }

    /** Whether the key has a value other than its default. */
    public boolean has(Key<?> key) {
        return values.containsKey(key.name()) && kind.keys().contains(key);
    }

    public <T> Step with(Key<T> key, T value) {
        return withAll(key, List.of(value));
    }

    public <T> Step withOptional(Key<T> key, Optional<T> value) {
        return withAll(key, value.stream().toList());
    }

    public Step without(Key<?> key) {
        return withAll(key, List.of());
    }

    /** With no values, the key is left out. */
    public <T> Step withAll(Key<T> key, List<T> given) {
        boolean leftOut = given.isEmpty() || given.equals(key.defaults());
        if (leftOut ? !has(key) : given.equals(all(key))) {
            return this;
        }
        checkArgument(kind.keys().contains(key), "'%s' has no %s", keyword, key.name());
        Map<String, List<?>> changed = new LinkedHashMap<>(values);
        changed.compute(key.name(), (name, old) -> leftOut ? null : List.copyOf(given));
        return new Step(kind, keyword, changed, result, bodies);
    }

    public Step expecting(Result stated) {
        return new Step(kind, keyword, values, Optional.of(stated), bodies);
    }

    public Step withoutResult() {
        return new Step(kind, keyword, values, Optional.empty(), bodies);
    }

    public Step withBodies(List<List<Step>> others) {
        return new Step(kind, keyword, values, result, others);
    }

    /** The steps inside a step that has one list of them. */
    public List<Step> body() {
        return bodies.get(0);
    }

    /** The name that the step must give to what it makes. */
    public String name() {
        return get(nameKey().orElseThrow());
    }

    /** What the step makes, if it names it. For a provider's own step, ask its {@link #parameters}. */
    public Optional<Definition> definition() {
        return nameKey()
                .flatMap(key -> find(key)
                        .map(name -> new Definition(
                                name, ((Parameter.Defines) key.parameter().type()).kind(), false)));
    }

    /** What the call may return. {@code faulty} is whether a fault may strike in its scenario. */
    public Result expected(boolean faulty) {
        return result.orElse(faulty || kind.description.mayFail ? Result.ANY : Result.OK);
    }

    /** What a provider must offer for this step. */
    public List<Feature> features() {
        Stream<Feature> ofKeys = kind.keys().stream().filter(this::has).flatMap(key -> key.featuresFor(get(key)));
        return Stream.concat(kind.description.features.stream(), ofKeys).toList();
    }

    public boolean isOwn() {
        return kind == StepKind.OWN;
    }

    /** The arguments of a provider's own step, as the file spells them. */
    public Map<String, String> arguments() {
        return Maps.transformValues(values, spelling -> (String) spelling.get(0));
    }

    public Step withArguments(Map<String, String> arguments) {
        return new Step(kind, keyword, Maps.transformValues(arguments, text -> List.of(text)), result, bodies);
    }

    /** The keys of a provider's own step. Throws {@link ScenarioException} if the provider has no such step. */
    public List<Parameter> parameters(Provider provider, Origin origin) {
        return provider.steps().stream()
                .filter(declared -> declared.name().equals(keyword))
                .findFirst()
                .orElseThrow(() -> origin.error(
                        this, provider.name() + " has no step '" + keyword + "'. Remove it, or keep the provider."))
                .parameters();
    }

    private Optional<Key<String>> nameKey() {
        for (Key<?> key : kind.keys()) {
            if (key.parameter().type() instanceof Parameter.Defines) {
                return key.as(String.class);
            }
        }
        return Optional.empty();
    }

    /**
     * A name that a step gives.
     *
     * @param kind one of {@link Kinds}, or a provider's own
     * @param own whether a provider's own step gives it
     */
    public record Definition(String name, String kind, boolean own) {}
}
