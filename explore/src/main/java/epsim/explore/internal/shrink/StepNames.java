package epsim.explore.internal.shrink;

import epsim.models.Parameter;
import epsim.models.Provider;
import epsim.scenarios.internal.language.Call;
import epsim.scenarios.internal.language.Fault;
import epsim.scenarios.internal.language.Name;
import epsim.scenarios.internal.language.Origin;
import epsim.scenarios.internal.language.Step;
import epsim.scenarios.internal.language.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Reads and changes the names in a step. */
final class StepNames {
    /** Gives the new name, or nothing if the object is gone. */
    @FunctionalInterface
    interface Renaming {
        Optional<Name> apply(Name name);

        default List<Name> applyToAll(List<Name> names) {
            return names.stream()
                    .flatMap(name -> apply(name).stream())
                    .distinct()
                    .toList();
        }

        default Optional<Name> applyIfPresent(Optional<Name> name) {
            return name.flatMap(this::apply);
        }
    }

    /** A name that a step makes. Only objects of one {@code sort} can stand in for each other. */
    record Definition(String name, String sort) {}

    private final Provider provider;

    StepNames(Provider provider) {
        this.provider = provider;
    }

    List<Parameter> parameters(Call.Own own) {
        return own.declaration(provider, Origin.GENERATED).parameters();
    }

    Stream<Definition> definedBy(Step step) {
        if (step instanceof Step.Expecting expecting) {
            return definedBy(expecting.call());
        }
        if (step instanceof Call.Own own) {
            return parameters(own).stream()
                    .flatMap(parameter -> parameter.type() instanceof Parameter.Defines defines
                            ? Stream.ofNullable(own.arguments().get(parameter.name()))
                                    .map(name -> new Definition(name, defines.kind()))
                            : Stream.empty());
        }
        return commonName(step).map(name -> new Definition(name, step.getClass().getSimpleName())).stream();
    }

    /** The step with other names in it, but not in its bodies; empty if it cannot do without a name that is gone. */
    Optional<Step> rename(Step step, Renaming names) {
        if (step instanceof Step.Expecting it) {
            return rename(it.call(), names).map(call -> new Step.Expecting((Call) call, it.result()));
        } else if (step instanceof Call call) {
            return renameInCall(call, names);
        } else if (step instanceof Fault.PeerDies it) {
            return names.apply(it.peer()).map(Fault.PeerDies::new);
        } else if (step instanceof Fault.PeerRestarts it) {
            return names.apply(it.peer()).map(Fault.PeerRestarts::new);
        } else if (step instanceof Step.Free it) {
            return names.apply(it.memory()).map(Step.Free::new);
        } else if (step instanceof Step.PeerSend it) {
            return names.apply(it.to()).map(to -> new Step.PeerSend(to, it.size(), it.count(), it.tag()));
        } else if (step instanceof Step.Poll it) {
            return renameInPoll(it, names);
        } else if (step instanceof Step.Repeat it) {
            return Optional.of(new Step.Repeat(it.times(), names.applyIfPresent(it.untilError()), it.steps()));
        } else if (step instanceof Step.IfError it) {
            return names.apply(it.endpoint()).map(endpoint -> new Step.IfError(endpoint, it.steps()));
        } else if (step instanceof Step.Lock it) {
            return names.apply(it.mutex()).map(mutex -> new Step.Lock(mutex, it.steps()));
        }
        return Optional.of(step);
    }

    private static Optional<String> commonName(Step step) {
        if (step instanceof Call.OpenDomain it) {
            return Optional.of(it.name());
        } else if (step instanceof Call.OpenCq it) {
            return Optional.of(it.name());
        } else if (step instanceof Call.OpenAv it) {
            return Optional.of(it.name());
        } else if (step instanceof Call.OpenEq it) {
            return Optional.of(it.name());
        } else if (step instanceof Call.OpenEndpoint it) {
            return Optional.of(it.name());
        } else if (step instanceof Call.RegisterMemory it) {
            return Optional.of(it.name());
        } else if (step instanceof Step.Allocate it) {
            return Optional.of(it.name());
        } else if (step instanceof Step.NewMutex it) {
            return Optional.of(it.name());
        } else if (step instanceof Step.Signal it) {
            return Optional.of(it.name());
        }
        return step instanceof Call.Post it ? it.name() : Optional.empty();
    }

    private Optional<Step> renameInCall(Call call, Renaming names) {
        if (call instanceof Call.OpenCq it) {
            return names.apply(it.domain()).map(domain -> new Call.OpenCq(it.name(), domain, it.waitObject()));
        } else if (call instanceof Call.OpenAv it) {
            return names.apply(it.domain()).map(domain -> new Call.OpenAv(it.name(), domain));
        } else if (call instanceof Call.OpenEndpoint it) {
            return renameInEndpoint(it, names);
        } else if (call instanceof Call.RegisterMemory it) {
            return both(names, it.domain(), it.buffer(), (in, of) -> new Call.RegisterMemory(it.name(), in, of));
        } else if (call instanceof Call.Enable it) {
            return names.apply(it.endpoint()).map(Call.Enable::new);
        } else if (call instanceof Call.Close it) {
            return names.apply(it.object()).map(object -> new Call.Close(object, it.retry()));
        } else if (call instanceof Call.InsertAddress it) {
            return both(names, it.av(), it.peer(), Call.InsertAddress::new);
        } else if (call instanceof Call.RemoveAddress it) {
            return both(names, it.av(), it.peer(), Call.RemoveAddress::new);
        } else if (call instanceof Call.Connect it) {
            return both(names, it.endpoint(), it.peer(), (from, to) -> new Call.Connect(from, to, it.await()));
        } else if (call instanceof Call.Shutdown it) {
            return names.apply(it.endpoint()).map(Call.Shutdown::new);
        } else if (call instanceof Call.Post it) {
            return renameInPost(it, names);
        } else if (call instanceof Call.Cancel it) {
            return names.apply(it.operation()).map(Call.Cancel::new);
        } else if (call instanceof Call.Wait it) {
            return names.apply(it.target()).map(target -> new Call.Wait(target, it.poll()));
        } else if (call instanceof Call.SignalCq it) {
            return names.apply(it.cq()).map(Call.SignalCq::new);
        } else if (call instanceof Call.Own it) {
            return renameInOwn(it, names);
        }
        return Optional.of(call);
    }

    private static Optional<Step> both(Renaming names, Name first, Name second, BiFunction<Name, Name, Step> step) {
        return names.apply(first).flatMap(one -> names.apply(second).map(other -> step.apply(one, other)));
    }

    private static Optional<Step> renameInEndpoint(Call.OpenEndpoint it, Renaming names) {
        Optional<Name> txCq = names.applyIfPresent(it.txCq());
        Optional<Name> rxCq = names.applyIfPresent(it.rxCq());
        return names.apply(it.domain())
                .filter(domain -> txCq.isPresent() || rxCq.isPresent())
                .map(domain -> new Call.OpenEndpoint(
                        it.name(),
                        domain,
                        txCq.or(() -> rxCq),
                        rxCq.or(() -> txCq),
                        names.applyIfPresent(it.av()),
                        names.applyIfPresent(it.eq()),
                        it.type(),
                        it.enable()));
    }

    private static Optional<Step> renameInPost(Call.Post it, Renaming names) {
        Optional<Name> peer = names.applyIfPresent(it.peer());
        Optional<Name> buffer = names.applyIfPresent(it.buffer());
        return names.apply(it.endpoint())
                .filter(endpoint -> peer.isPresent() == it.peer().isPresent())
                .map(endpoint -> new Call.Post(
                        it.verb(), endpoint, peer, it.size(), it.count(), it.tag(), buffer, it.name(), it.minFree()));
    }

    private static Optional<Step> renameInPoll(Step.Poll it, Renaming names) {
        List<Name> cqs = names.applyToAll(it.cqs());
        List<Name> eqs = names.applyToAll(it.eqs());
        return cqs.isEmpty() && eqs.isEmpty()
                ? Optional.empty()
                : Optional.of(new Step.Poll(
                        cqs,
                        eqs,
                        names.applyToAll(it.until()),
                        it.batch(),
                        it.blocking(),
                        it.timeout(),
                        names.applyIfPresent(it.mutex())));
    }

    private Optional<Step> renameInOwn(Call.Own own, Renaming names) {
        Map<String, String> arguments = new LinkedHashMap<>(own.arguments());
        for (Parameter parameter : parameters(own)) {
            String text = arguments.get(parameter.name());
            if (text != null && parameter.type() instanceof Parameter.Uses) {
                Name used = (Name) Values.parse(parameter, text, problem -> Origin.GENERATED.error(own, problem));
                Optional<Name> renamed = names.apply(used);
                if (renamed.isEmpty() && parameter.required()) {
                    return Optional.empty();
                }
                arguments.compute(
                        parameter.name(),
                        (key, old) -> renamed.map(Name::toString).orElse(null));
            }
        }
        return Optional.of(new Call.Own(own.step(), arguments));
    }
}
