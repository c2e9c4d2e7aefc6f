package epsim.scenarios.internal.recipe;

import com.google.common.base.Splitter;
import com.google.common.primitives.Ints;
import epsim.formats.internal.files.BadInputException;
import epsim.models.Provider;
import epsim.scenarios.internal.language.Keys;
import epsim.scenarios.internal.language.Limits;
import epsim.scenarios.internal.language.Name;
import epsim.scenarios.internal.language.Scenario;
import epsim.scenarios.internal.language.Step;
import epsim.scenarios.internal.language.StepKind;
import epsim.scenarios.internal.language.Values;
import epsim.scenarios.internal.language.Vocabulary;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The values of {@code --fault}: {@code peer-dies}, {@code peer-dies:remote} or {@code allocation-fails:2}. */
public final class AddedFaults {
    private static final List<Step> OF_PEERS = List.of(Step.of(StepKind.PEER_DIES), Step.of(StepKind.PEER_RESTARTS));

    private AddedFaults() {}

    /** The scenario's own faults and these, each once. Throws {@link BadInputException} for one that it cannot have. */
    public static List<Step> after(Scenario scenario, Provider provider, List<String> added) {
        List<Step> all = new ArrayList<>(scenario.faults());
        added.stream().flatMap(text -> read(text, scenario, provider)).forEach(fault -> {
            if (!all.contains(fault)) {
                all.add(fault);
            }
        });
        return all;
    }

    private static Stream<Step> read(String text, Scenario scenario, Provider provider) {
        List<String> parts = Splitter.onPattern("[:=]").limit(2).trimResults().splitToList(text);
        String keyword = parts.get(0).toLowerCase(Locale.ROOT);
        Optional<String> argument = parts.stream().skip(1).findFirst();
        for (Step fault : OF_PEERS) {
            if (fault.keyword().equals(keyword)) {
                return peers(text, argument, scenario).map(peer -> fault.with(Keys.PEER, Name.of(peer)));
            }
        }
        if (!Vocabulary.faultPoints(provider).contains(keyword)) {
            throw error(
                    text,
                    Values.unknown(
                            "fault", keyword, Vocabulary.ofFaults(provider).keySet()));
        }
        Integer times = Ints.tryParse(argument.orElse("1"));
        if (times == null || times < 1 || times > Limits.REPEATS) {
            throw error(text, "after the colon, give how often it may strike, from 1 to " + Limits.REPEATS + ".");
        }
        return Stream.of(Step.faultPoint(keyword, times));
    }

    /** Without a name, any peer may be struck. */
    private static Stream<String> peers(String text, Optional<String> named, Scenario scenario) {
        List<String> peers = scenario.peers().stream().map(Scenario.Peer::name).toList();
        if (peers.isEmpty()) {
            throw error(text, "the scenario has no peers. Add one under 'peers', or choose another fault.");
        }
        Optional<String> peer = named.map(Values::composed);
        if (peer.isPresent() && !peers.contains(peer.get())) {
            throw error(text, Values.unknown("peer", peer.get(), peers));
        }
        return peer.map(Stream::of).orElseGet(peers::stream);
    }

    private static BadInputException error(String text, String problem) {
        return new BadInputException("--fault " + Values.quote(text) + ": " + problem);
    }
}
