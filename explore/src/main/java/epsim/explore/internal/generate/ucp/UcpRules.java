package epsim.explore.internal.generate.ucp;

import com.google.common.collect.Maps;
import epsim.scenarios.internal.language.Name;
import epsim.scenarios.internal.language.Scenario;
import epsim.scenarios.internal.language.Step;
import epsim.scenarios.internal.language.Steps;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Reads a shrunk application from top to bottom, to see that it is still legal and ends what it began. A run cannot
 * tell, since it stops at the failure: the steps behind that matter only once the bug is fixed.
 */
final class UcpRules {
    /** The objects and requests that have been made and not ended, each with the name of what it was made from. */
    private final Map<String, String> owners = new HashMap<>();

    /** Endpoints, sends and puts, which destroying the worker ends too. */
    private final Set<String> optional = new HashSet<>();

    private final Set<String> uncancelledReceives = new HashSet<>();
    private final Set<String> withoutErrorHandling = new HashSet<>();

    /** By request: the key of each put or get that is not known to have finished. */
    private final Map<String, String> unfinishedPuts = new HashMap<>();

    private final Set<String> idsWithHandler = new HashSet<>();
    /** Active messages that a handler will get and that no step has waited for. */
    private int messagesDue;

    private UcpRules() {}

    static boolean areKeptBy(Scenario application) {
        UcpRules rules = new UcpRules();
        for (Step step : Steps.of(application)) {
            if (step.isOwn() && !rules.allows(step.keyword(), step.arguments())) {
                return false;
            }
        }
        return !rules.owners.containsValue("");
    }

    private boolean allows(String step, Map<String, String> arguments) {
        String subject = Stream.of("rkey", "ep", "worker", "context", "memory", "request")
                .filter(arguments::containsKey)
                .findFirst()
                .map(key -> name(arguments, key))
                .orElse("");
        if (!subject.isEmpty() && !owners.containsKey(subject)) {
            return false;
        }
        String request = name(arguments, "request");
        if (arguments.containsKey("name")) {
            owners.put(name(arguments, "name"), subject);
        }
        switch (step) {
            case "ep-create" -> {
                optional.add(name(arguments, "name"));
                if ("none".equals(arguments.get("err-mode"))) {
                    withoutErrorHandling.add(name(arguments, "name"));
                }
            }
            case "tag-send", "am-send", "put", "get" -> {
                begin(request);
                optional.add(request);
                if (arguments.containsKey("rkey") && !request.isEmpty()) {
                    unfinishedPuts.put(request, subject);
                }
            }
            case "tag-recv" -> {
                begin(request);
                uncancelledReceives.add(request);
                return !request.isEmpty();
            }
            case "ep-flush", "worker-flush" -> {
                begin(request);
                if (request.isEmpty()) {
                    unfinishedPuts.values().removeIf(key -> subject.equals(owners.get(key)));
                }
            }
            case "am-handler" -> idsWithHandler.add(arguments.getOrDefault("id", "0"));
            case "peer-am-send" -> messagesDue += idsWithHandler.contains(arguments.getOrDefault("id", "0")) ? 1 : 0;
            case "am-recv" -> {
                return messagesDue-- > 0;
            }
            case "request-cancel" -> uncancelledReceives.remove(request);
            case "request-wait" -> {
                unfinishedPuts.remove(request);
                return !uncancelledReceives.contains(request) && end(request);
            }
            case "ep-close" -> {
                begin(request);
                return !("true".equals(arguments.get("force")) && withoutErrorHandling.contains(subject))
                        && end(subject);
            }
            case "rkey-destroy", "mem-unmap", "request-free", "worker-destroy", "cleanup" -> {
                return !unfinishedPuts.containsValue(subject) && end(subject);
            }
            default -> {}
        }
        return true;
    }

    /** A request belongs to the worker, whatever it was started on. */
    private void begin(String request) {
        if (!request.isEmpty()) {
            owners.put(request, UcpGenerator.WORKER);
        }
    }

    /** Returns false if something that was made from it had to be ended first. */
    private boolean end(String name) {
        owners.remove(name);
        return List.copyOf(Maps.filterValues(owners, name::equals).keySet()).stream()
                .allMatch(made -> optional.contains(made) && end(made));
    }

    private static String name(Map<String, String> arguments, String key) {
        String name = arguments.get(key);
        return name == null ? "" : Name.of(name).simple();
    }
}
