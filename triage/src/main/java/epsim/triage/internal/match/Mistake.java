package epsim.triage.internal.match;

import epsim.triage.internal.logs.LoggedStack.Role;
import epsim.triage.internal.logs.Remarks;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** A sign in the log that the application broke a rule of the API, and the first line that has it. */
record Mistake(Rule rule, long line) {
    /** The names of libfabric's rules are those of docs/contract.md. */
    enum Rule {
        THREADING_LEVEL(
                "T2",
                "Two threads were inside a lock that the threading level had switched off.",
                "With FI_THREAD_DOMAIN, make one call at a time in the whole domain; FI_THREAD_COMPLETION, _ENDPOINT and"
                        + " _FID (rules T3 to T5) ask the same of smaller groups. Serialize the calls, or ask for FI_THREAD_SAFE."),
        CONTROL_CALL(
                "P3",
                "A control call met another thread inside a lock that was switched off.",
                "With FI_PROGRESS_CONTROL_UNIFIED, make no other call in the domain during a control call. If you did not"
                        + " ask for that, control calls must be thread safe, and the fault is the provider's."),
        USE_AFTER_CLOSE(
                "C0",
                "The application passed libfabric a handle that it had already closed.",
                "Do not use or close a handle during or after its own fi_close."),
        WORKER_THREAD_MODE(
                "ucp-thread-mode",
                "A UCP worker was entered by a thread that its thread mode does not allow, or from its own callback.",
                "Use a worker of UCS_THREAD_MODE_SINGLE only from the thread that made it, and one of _SERIALIZED from one"
                        + " thread at a time, or ask for _MULTI. Never call ucp_worker_progress from a callback."),
        REQUEST_FREED_TWICE(
                "ucp-request-free",
                "A UCP request was freed twice.",
                "Call ucp_request_free once for each request, either in its callback or outside it.");

        private final String id;
        private final String sign;
        private final String advice;

        Rule(String id, String sign, String advice) {
            this.id = id;
            this.sign = sign;
            this.advice = advice;
        }

        String id() {
            return id;
        }

        String sign() {
            return sign;
        }

        String advice() {
            return advice;
        }
    }

    private static final Pattern NO_OP_LOCK = Pattern.compile("ofi_\\w+_(?:lock|unlock|acquire|release)_noop");

    /** No application can serialize its calls against these. */
    private static final Pattern PROVIDER_THREAD = Pattern.compile("rxm_cm_\\w*progress|\\w+_auto_progress\\w*");

    private static final Pattern CONTROL =
            Pattern.compile("fi_(?:close|enable|endpoint|ep_bind|av_(?:insert|remove)\\w*|mr_reg\\w*|\\w+_open)");

    private static final Pattern WRONG_THREAD =
            Pattern.compile("ucs_async_check_owner_thread|inprogress(?:\\+\\+)? == 0");
    private static final Pattern REQUEST_FREE = Pattern.compile("ucp_request_(?:free|release)\\w*");

    static List<Mistake> find(List<Observed> incidents, Remarks remarks, Vocabulary vocabulary) {
        List<Mistake> found = new ArrayList<>();
        for (Observed observed : incidents) {
            ofStacks(observed, remarks, vocabulary)
                    .ifPresent(rule ->
                            found.add(new Mistake(rule, observed.incident().line())));
        }
        for (Remarks.Assertion assertion : remarks.assertions()) {
            if (WRONG_THREAD.matcher(assertion.expression()).find()) {
                found.add(new Mistake(Rule.WORKER_THREAD_MODE, assertion.line()));
            } else if (assertion
                            .function()
                            .filter(NO_OP_LOCK.asMatchPredicate())
                            .isPresent()
                    && incidents.stream().noneMatch(observed -> has(callsOf(observed), NO_OP_LOCK))) {
                found.add(new Mistake(Rule.THREADING_LEVEL, assertion.line()));
            }
        }
        Map<Rule, Mistake> first = new LinkedHashMap<>();
        found.forEach(mistake -> first.putIfAbsent(mistake.rule(), mistake));
        return List.copyOf(first.values());
    }

    private static Optional<Rule> ofStacks(Observed observed, Remarks remarks, Vocabulary vocabulary) {
        List<ClassifiedFrame> calls = callsOf(observed);
        List<ClassifiedFrame> innermost = calls.subList(0, Math.min(1, calls.size()));
        if (observed.stacks().get(0).aborted() && has(innermost, NO_OP_LOCK)) {
            return has(calls, PROVIDER_THREAD)
                    ? Optional.empty()
                    : Optional.of(has(calls, CONTROL) ? Rule.CONTROL_CALL : Rule.THREADING_LEVEL);
        }
        if (has(innermost, REQUEST_FREE)
                && remarks.assertions().stream()
                        .anyMatch(assertion -> assertion.expression().contains("UCP_REQUEST_FLAG_RELEASED"))) {
            return Optional.of(Rule.REQUEST_FREED_TWICE);
        }
        // The inline fi_ functions read nothing but the handle that they are given.
        boolean readsHandle = !calls.isEmpty() && isApiCallOfApplication(calls, 0, vocabulary);
        boolean closedIt = observed.stacks(Role.FREED).anyMatch(stack -> {
            List<ClassifiedFrame> free = stack.readings().get(0).calls();
            int close = free.stream().map(ClassifiedFrame::key).toList().indexOf("fi_close");
            return close >= 0 && isApiCallOfApplication(free, close, vocabulary);
        });
        return readsHandle && closedIt ? Optional.of(Rule.USE_AFTER_CLOSE) : Optional.empty();
    }

    /** Providers call the API too, on the providers below them. */
    private static boolean isApiCallOfApplication(List<ClassifiedFrame> calls, int index, Vocabulary vocabulary) {
        List<ClassifiedFrame> callers = calls.subList(index + 1, calls.size());
        return calls.get(index).key().startsWith("fi_")
                && !calls.get(index).isSpecific()
                && !callers.isEmpty()
                && callers.get(0).isNamed()
                && callers.stream().noneMatch(caller -> caller.key().contains("_") && vocabulary.isOfALibrary(caller));
    }

    private static List<ClassifiedFrame> callsOf(Observed observed) {
        return observed.stacks().get(0).readings().get(0).calls();
    }

    private static boolean has(List<ClassifiedFrame> calls, Pattern function) {
        return calls.stream().anyMatch(call -> function.matcher(call.key()).matches());
    }
}
