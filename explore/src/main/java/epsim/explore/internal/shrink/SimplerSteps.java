package epsim.explore.internal.shrink;

import epsim.models.Parameter;
import epsim.models.fabric.Domain;
import epsim.scenarios.internal.language.Call;
import epsim.scenarios.internal.language.Fault;
import epsim.scenarios.internal.language.Name;
import epsim.scenarios.internal.language.Step;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** The simpler forms of one step, the simplest first. */
final class SimplerSteps {
    /** Sizes go down in the steps in which providers tend to change their protocol. */
    private static final List<Long> SIZES = List.of(Call.Post.DEFAULT_SIZE, 128L << 10, 192L << 10);

    private final StepNames names;

    SimplerSteps(StepNames names) {
        this.names = names;
    }

    /** Each is a list of steps that can take its place. */
    List<List<Step>> of(Step step) {
        List<List<Step>> simpler = new ArrayList<>();
        if (step instanceof Step.Block block) {
            simpler.addAll(block.bodies());
        }
        forms(step).distinct().filter(form -> !form.equals(step)).forEach(form -> simpler.add(List.of(form)));
        return simpler;
    }

    private Stream<? extends Step> forms(Step step) {
        if (step instanceof Step.Expecting it) {
            return forms(it.call()).map(call -> new Step.Expecting((Call) call, it.result()));
        } else if (step instanceof Step.Repeat it) {
            return fewer(it.times()).map(times -> new Step.Repeat(times, it.untilError(), it.steps()));
        } else if (step instanceof Fault.Point it) {
            return fewer(it.times()).map(times -> new Fault.Point(it.name(), times));
        } else if (step instanceof Fault.PeerRestarts it) {
            return Stream.of(new Fault.PeerDies(it.peer()));
        } else if (step instanceof Step.PeerSend it) {
            return peerSends(it);
        } else if (step instanceof Step.Poll it) {
            return polls(it);
        } else if (step instanceof Call.Post it) {
            return posts(it);
        } else if (step instanceof Call.OpenDomain it) {
            return domains(it.attributes()).map(attributes -> new Call.OpenDomain(it.name(), attributes));
        } else if (step instanceof Call.OpenCq it) {
            return Stream.of(new Call.OpenCq(it.name(), it.domain(), false));
        } else if (step instanceof Call.OpenEndpoint it) {
            return Stream.of(new Call.OpenEndpoint(
                    it.name(), it.domain(), it.txCq(), it.txCq(), it.av(), it.eq(), it.type(), it.enable()));
        } else if (step instanceof Call.Own it) {
            return ownSteps(it);
        }
        return Stream.empty();
    }

    private static Stream<Integer> fewer(int count) {
        return Stream.of(1, count - 1).filter(other -> other >= 1 && other < count);
    }

    private static Stream<Long> smaller(long size) {
        return SIZES.stream().filter(other -> other < size);
    }

    private static Stream<Step> peerSends(Step.PeerSend it) {
        List<Step> forms = new ArrayList<>();
        fewer(it.count()).forEach(count -> forms.add(new Step.PeerSend(it.to(), it.size(), count, it.tag())));
        smaller(it.size()).forEach(size -> forms.add(new Step.PeerSend(it.to(), size, it.count(), it.tag())));
        forms.add(new Step.PeerSend(it.to(), it.size(), it.count(), OptionalLong.empty()));
        return forms.stream();
    }

    private static Stream<Step> polls(Step.Poll it) {
        List<Step> forms = new ArrayList<>();
        forms.add(new Step.Poll(
                it.cqs(), it.eqs(), it.until(), Step.Poll.DEFAULT_BATCH, false, Optional.empty(), it.mutex()));
        List<Name> none = List.of();
        if (it.cqs().size() + it.eqs().size() > 1) {
            it.cqs().forEach(cq -> forms.add(reading(it, List.of(cq), none)));
            it.eqs().forEach(eq -> forms.add(reading(it, none, List.of(eq))));
        }
        return forms.stream();
    }

    private static Step reading(Step.Poll it, List<Name> cqs, List<Name> eqs) {
        return new Step.Poll(cqs, eqs, it.until(), it.batch(), it.blocking(), it.timeout(), it.mutex());
    }

    private static Stream<Step> posts(Call.Post it) {
        List<Step> forms = new ArrayList<>();
        fewer(it.count()).forEach(count -> forms.add(sized(it, it.size(), count)));
        smaller(it.size()).forEach(size -> forms.add(sized(it, size, it.count())));
        Call.Verb plain = it.verb() == Call.Verb.SEND_VECTOR ? Call.Verb.SEND : it.verb();
        forms.add(dressed(it, plain, it.tag(), Optional.empty()));
        forms.add(dressed(it, plain, OptionalLong.empty(), it.name()));
        return forms.stream();
    }

    private static Step sized(Call.Post it, long size, int count) {
        return new Call.Post(
                it.verb(), it.endpoint(), it.peer(), size, count, it.tag(), it.buffer(), it.name(), it.minFree());
    }

    private static Step dressed(Call.Post it, Call.Verb verb, OptionalLong tag, Optional<String> name) {
        return new Call.Post(
                verb, it.endpoint(), it.peer(), it.size(), it.count(), tag, it.buffer(), name, it.minFree());
    }

    private static Stream<Domain.Attributes> domains(Domain.Attributes it) {
        Domain.Attributes usual = Call.OpenDomain.DEFAULTS;
        return Stream.of(
                usual,
                new Domain.Attributes(it.threading(), usual.progress(), true, false),
                new Domain.Attributes(usual.threading(), it.progress(), true, false),
                new Domain.Attributes(
                        usual.threading(), usual.progress(), it.resourceManagement(), it.sourceAddresses()));
    }

    /** A key that is left out has its default, which is taken to be the simplest value. */
    private Stream<Step> ownSteps(Call.Own it) {
        return names.parameters(it).stream()
                .filter(key -> !key.required())
                .map(Parameter::name)
                .map(key -> {
                    Map<String, String> arguments = new LinkedHashMap<>(it.arguments());
                    arguments.remove(key);
                    return new Call.Own(it.step(), arguments);
                });
    }
}
