package epsim.scenarios.internal.recipe;

import com.google.common.collect.ImmutableMap;
import epsim.core.Options;
import epsim.formats.internal.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What the user chose over and above a scenario file.
 *
 * @param version replaces the file's version together with its {@code with-fixes} and {@code without-fixes}
 * @param faults more faults that may happen, as {@link AddedFaults} reads them
 * @param options how runs are made; its memory mode is not read
 */
public record Overrides(
        Optional<String> provider,
        Optional<String> version,
        List<String> withFixes,
        List<String> withoutFixes,
        Map<String, String> settings,
        Optional<Options.Memory> memory,
        Options options,
        List<String> faults) {

    /** The scenario as it is written. */
    public static final Overrides NONE = of(Options.defaults());

    public Overrides {
        withFixes = List.copyOf(withFixes);
        withoutFixes = List.copyOf(withoutFixes);
        settings = ImmutableMap.copyOf(settings);
        faults = List.copyOf(faults);
    }

    /** With no added faults. */
    public Overrides(
            Optional<String> provider,
            Optional<String> version,
            List<String> withFixes,
            List<String> withoutFixes,
            Map<String, String> settings,
            Optional<Options.Memory> memory,
            Options options) {
        this(provider, version, withFixes, withoutFixes, settings, memory, options, List.of());
    }

    /** The scenario as it is written, run in this way. */
    public static Overrides of(Options options) {
        return new Overrides(
                Optional.empty(), Optional.empty(), List.of(), List.of(), Map.of(), Optional.empty(), options);
    }

    public Overrides withVersion(String version) {
        return new Overrides(
                provider, Optional.of(version), withFixes, withoutFixes, settings, memory, options, faults);
    }

    public Overrides withFaults(List<String> added) {
        return new Overrides(provider, version, withFixes, withoutFixes, settings, memory, options, added);
    }

    public Overrides withOptions(Options other) {
        return new Overrides(provider, version, withFixes, withoutFixes, settings, memory, other, faults);
    }

    public Overrides withFixes(List<String> with, List<String> without) {
        return new Overrides(provider, version, with, without, settings, memory, options, faults);
    }

    /** The command-line options that a seed needs to give the same run. */
    public List<String> arguments() {
        Options defaults = Options.defaults();
        List<String> words = new ArrayList<>();
        provider.ifPresent(name -> words.addAll(List.of("--provider", name)));
        version.ifPresent(name -> words.addAll(List.of("--provider-version", name)));
        withFixes.forEach(fix -> words.addAll(List.of("--with-fix", fix)));
        withoutFixes.forEach(fix -> words.addAll(List.of("--without-fix", fix)));
        faults.forEach(fault -> words.addAll(List.of("--fault", fault)));
        memory.ifPresent(mode -> words.addAll(List.of("--memory", Words.keyword(mode))));
        if (options.strategy() != defaults.strategy()) {
            words.addAll(List.of("--strategy", Words.keyword(options.strategy())));
        }
        if (options.switching() != defaults.switching()) {
            words.addAll(List.of("--switch-at", Words.keyword(options.switching())));
        }
        if (options.stepLimit() != defaults.stepLimit()) {
            words.addAll(List.of("--step-limit", Integer.toString(options.stepLimit())));
        }
        if (options.races()) {
            words.add("--races");
        }
        return words;
    }
}
