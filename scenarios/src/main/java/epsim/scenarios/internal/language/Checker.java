package epsim.scenarios.internal.language;

import static epsim.scenarios.internal.language.NameChecker.Need.every;
import static epsim.scenarios.internal.language.NameChecker.Need.one;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.models.Parameter;
import epsim.models.Provider;
import epsim.models.fabric.Endpoint;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Checks what syntax alone does not show: names and their kinds, a provider's own values, and the limits. */
public final class Checker {
    private static final NameChecker.Need AWAITED = every(Kinds.THREAD, Kinds.SIGNAL, Kinds.OPERATION, Kinds.ENDPOINT);

    private final Provider provider;
    private final Origin origin;
    private final NameChecker names;
    private final boolean remote;

    private Checker(Provider provider, Origin origin, NameChecker names, boolean remote) {
        this.provider = provider;
        this.origin = origin;
        this.names = names;
        this.remote = remote;
    }

    /** Returns the scenario's names, or throws {@link ScenarioException}. */
    @CanIgnoreReturnValue
    public static Symbols check(Scenario scenario, Provider provider) {
        Origin origin = scenario.origin();
        checkLimits(scenario);
        checkValues("setting", provider.settings(), scenario.settings(), scenario, origin);
        Symbols symbols = new Symbols(scenario, provider);
        NameChecker setup = new NameChecker(symbols, origin, Symbols.MAIN, NameChecker.Place.SETUP, List.of());
        new Checker(provider, origin, setup, false).steps(scenario.setup());
        for (Scenario.Peer peer : scenario.peers()) {
            afterSetup(scenario, provider, symbols, peer.name(), true).steps(peer.steps());
        }
        for (Scenario.ThreadSpec thread : scenario.threads()) {
            afterSetup(scenario, provider, symbols, thread.name(), false).steps(thread.steps());
        }
        Checker last = afterSetup(scenario, provider, symbols, Symbols.MAIN, false);
        last.steps(scenario.teardown());
        last.steps(scenario.faults());
        return symbols;
    }

    private static Checker afterSetup(
            Scenario scenario, Provider provider, Symbols symbols, String scope, boolean remote) {
        NameChecker.Place place = scope.equals(Symbols.MAIN) ? NameChecker.Place.TEARDOWN : NameChecker.Place.THREAD;
        NameChecker names = new NameChecker(symbols, scenario.origin(), scope, place, scenario.setup());
        return new Checker(provider, scenario.origin(), names, remote);
    }

    private static void checkLimits(Scenario scenario) {
        Origin origin = scenario.origin();
        long threads = 0;
        for (Scenario.ThreadSpec thread : scenario.threads()) {
            threads += thread.copies();
            if (threads > Limits.THREADS) {
                throw origin.error(thread.name(), tooMany(Limits.THREADS, "threads"));
            }
        }
        if (scenario.peers().size() > Limits.PEERS) {
            throw origin.error(scenario.peers().get(Limits.PEERS).name(), tooMany(Limits.PEERS, "peers"));
        }
        List<Step> steps = Steps.of(scenario);
        if (steps.size() > Limits.STEPS) {
            throw origin.error(steps.get(Limits.STEPS), tooMany(Limits.STEPS, "written steps"));
        }
    }

    private static String tooMany(int limit, String things) {
        return "the scenario has more than the limit of " + limit + " " + things + ". Use fewer.";
    }

    private static void checkValues(
            String what, List<Parameter> parameters, Map<String, String> given, Object part, Origin origin) {
        List<String> valid = parameters.stream().map(Parameter::name).toList();
        given.forEach((key, text) -> {
            if (!valid.contains(key)) {
                throw origin.error(text, Values.unknown(what, key, valid));
            }
            Values.parse(parameters.get(valid.indexOf(key)), text, problem -> origin.error(text, problem));
        });
        for (Parameter parameter : parameters) {
            if (parameter.required() && !given.containsKey(parameter.name())) {
                throw origin.error(
                        part, "the " + what + " '" + parameter.name() + "' is missing: " + parameter.description());
            }
        }
    }

    private void steps(List<? extends Step> steps) {
        for (Step step : Steps.flatten(steps)) {
            if (step instanceof Fault fault) {
                fault(fault);
            } else if (step instanceof Call.Own own) {
                own(own);
            } else {
                control(step);
                object(step);
                operation(step);
            }
            names.passed(step);
        }
    }

    private void fault(Fault fault) {
        if (fault instanceof Fault.PeerDies dies) {
            names.use(dies.peer(), one(Kinds.PEER));
        } else if (fault instanceof Fault.PeerRestarts restarts) {
            names.use(restarts.peer(), one(Kinds.PEER));
        } else if (fault instanceof Fault.Point point
                && !Vocabulary.faultPoints(provider).contains(point.name())) {
            throw origin.error(fault, Values.unknown("fault", point.name(), Vocabulary.faultPoints(provider)));
        }
    }

    private void own(Call.Own own) {
        List<Parameter> parameters = own.declaration(provider, origin).parameters();
        checkValues("key", parameters, own.arguments(), own, origin);
        Map<String, String> values = Values.withDefaults(parameters, own.arguments());
        for (Parameter parameter : parameters) {
            String text = values.get(parameter.name());
            if (text != null && parameter.type() instanceof Parameter.Uses uses) {
                Object part = own.arguments().containsKey(parameter.name()) ? text : own;
                Name name = (Name) Values.parse(parameter, text, problem -> origin.error(part, problem));
                List<String> kinds =
                        uses.kind().equals(Kinds.THREAD) ? List.of(Kinds.THREAD, Kinds.SIGNAL) : List.of(uses.kind());
                names.use(name, part, new NameChecker.Need(kinds, false, true));
            }
        }
    }

    private void control(Step step) {
        if (step instanceof Step.Repeat repeat && repeat.untilError().isPresent()) {
            // The endpoint may be one that the body opens.
            Name endpoint = repeat.untilError().get();
            Steps.flatten(repeat.steps()).stream()
                    .filter(inner -> inner instanceof Call.OpenEndpoint open
                            && open.name().equals(endpoint.simple()))
                    .forEach(names::passed);
            names.use(endpoint, one(Kinds.ENDPOINT));
        } else if (step instanceof Step.IfError branch) {
            names.use(branch.endpoint(), one(Kinds.ENDPOINT));
        } else if (step instanceof Step.Lock lock) {
            names.use(lock.mutex(), one(Kinds.MUTEX));
        } else if (step instanceof Step.OneOf choice && choice.bodies().isEmpty()) {
            throw origin.error(step, "'one-of' needs a list with at least one branch.");
        } else if (step instanceof Call.Wait wait) {
            names.use(wait.target(), remote ? one(Kinds.THREAD, Kinds.SIGNAL) : AWAITED);
        }
    }

    private void object(Step step) {
        if (step instanceof Call.OpenCq open) {
            names.use(open.domain(), one(Kinds.DOMAIN));
        } else if (step instanceof Call.OpenAv open) {
            names.use(open.domain(), one(Kinds.DOMAIN));
        } else if (step instanceof Call.OpenEndpoint open) {
            endpoint(open);
        } else if (step instanceof Call.RegisterMemory register) {
            names.use(register.domain(), one(Kinds.DOMAIN));
            names.use(register.buffer(), one(Kinds.BUFFER));
        } else if (step instanceof Call.Enable enable) {
            names.use(enable.endpoint(), one(Kinds.ENDPOINT));
        } else if (step instanceof Call.Close close) {
            names.use(close.object(), every(Kinds.ENDPOINT, Kinds.CQ, Kinds.AV, Kinds.EQ, Kinds.MR, Kinds.DOMAIN));
        } else if (step instanceof Step.Free free) {
            names.use(free.memory(), one(Kinds.BUFFER, Kinds.OPERATION));
        } else if (step instanceof Call.InsertAddress insert) {
            address(insert.av(), insert.peer());
        } else if (step instanceof Call.RemoveAddress remove) {
            address(remove.av(), remove.peer());
        } else if (step instanceof Call.Connect connect) {
            requireConnected(connect.endpoint(), "'connect' needs an endpoint with 'type: msg'.");
            names.use(connect.peer(), one(Kinds.PEER));
        } else if (step instanceof Call.Shutdown shutdown) {
            requireConnected(shutdown.endpoint(), "'shutdown' needs an endpoint with 'type: msg'.");
        }
    }

    private void operation(Step step) {
        if (step instanceof Call.Post post) {
            post(post);
        } else if (step instanceof Call.Cancel cancel) {
            names.use(cancel.operation(), one(Kinds.OPERATION));
        } else if (step instanceof Call.SignalCq signal) {
            names.use(signal.cq(), one(Kinds.CQ));
        } else if (step instanceof Step.PeerSend send) {
            names.use(send.to(), every(Kinds.ENDPOINT));
        } else if (step instanceof Step.Poll poll) {
            poll(poll);
        }
    }

    private void endpoint(Call.OpenEndpoint open) {
        names.use(open.domain(), one(Kinds.DOMAIN));
        open.txCq().ifPresent(cq -> names.use(cq, one(Kinds.CQ)));
        open.rxCq().ifPresent(cq -> names.use(cq, one(Kinds.CQ)));
        open.av().ifPresent(av -> names.use(av, one(Kinds.AV)));
        open.eq().ifPresent(eq -> names.use(eq, one(Kinds.EQ)));
        if (open.av().isPresent() && isConnected(open)) {
            throw origin.error(open.av().get(), "an endpoint with 'type: msg' has no address vector. Remove 'av'.");
        }
    }

    private void address(Name av, Name peer) {
        if (names.use(av, one(Kinds.AV, Kinds.ENDPOINT)).definitions().stream().anyMatch(Checker::isConnected)) {
            throw origin.error(av, "'" + av + "' has 'type: msg', and so no address vector. Use 'connect'.");
        }
        names.use(peer, one(Kinds.PEER));
    }

    private void post(Call.Post post) {
        names.use(post.endpoint(), one(Kinds.ENDPOINT));
        post.peer().ifPresent(peer -> names.use(peer, one(Kinds.PEER)));
        if (post.peer().isEmpty() && !post.verb().receives()) {
            String key = post.verb() == Call.Verb.READ ? "from" : "to";
            requireConnected(
                    post.endpoint(), "this step needs a peer, unless its endpoint has 'type: msg'. Add '" + key + "'.");
        }
        post.buffer().ifPresent(buffer -> {
            long needed = post.verb().fillsBuffer() ? post.size() * post.count() : post.size();
            for (Step definition : names.use(buffer, one(Kinds.BUFFER)).definitions()) {
                if (definition instanceof Step.Allocate allocate && allocate.size() < needed) {
                    throw origin.error(
                            buffer,
                            "'" + buffer + "' has " + allocate.size() + " bytes, and this step needs " + needed
                                    + ". Make it larger.");
                }
            }
        });
    }

    private void poll(Step.Poll poll) {
        if (poll.cqs().isEmpty() && poll.eqs().isEmpty()) {
            throw origin.error(poll, "'poll' needs the key 'cq' or 'eq'.");
        }
        if (poll.timeout().isPresent() && !poll.blocking()) {
            throw origin.error(poll, "'timeout' is for a blocking read. Add 'blocking: true'.");
        }
        poll.cqs().forEach(cq -> names.use(cq, every(Kinds.CQ)));
        poll.eqs().forEach(eq -> names.use(eq, every(Kinds.EQ)));
        poll.until().forEach(target -> names.use(target, AWAITED));
        poll.mutex().ifPresent(mutex -> names.use(mutex, one(Kinds.MUTEX)));
    }

    private void requireConnected(Name endpoint, String problem) {
        if (!names.use(endpoint, one(Kinds.ENDPOINT)).definitions().stream().allMatch(Checker::isConnected)) {
            throw origin.error(endpoint, problem);
        }
    }

    private static boolean isConnected(Step definition) {
        return definition instanceof Call.OpenEndpoint open && open.type().equals(Optional.of(Endpoint.Type.MSG));
    }
}
