package epsim.scenarios.internal.interpreter.contract;

/** The rules of libfabric's manual that the interpreter watches. docs/contract.md lists them under the same ids. */
public enum Rule {
    O1("bind an endpoint's queues, then enable it, then post", "fi_endpoint"),
    O3("a connected endpoint sends only to its peer, and only after FI_CONNECTED", "fi_cm"),
    O4("accept a connection request once", "fi_cm"),
    M1("take a claimed message once, with the context of its peek", "fi_tagged"),
    M2("a peer's write or read stays inside a region of the endpoint's domain", "fi_rma"),
    C0("a handle must not be used during or after its own close", "fabric"),
    C1("closing a domain that still has objects gives -FI_EBUSY", "fi_domain"),
    C2("closing a CQ that an open endpoint is bound to gives -FI_EBUSY", "fi_cq"),
    C3("closing an EQ that an open endpoint is bound to gives -FI_EBUSY", "fi_eq"),
    C4("closing an AV that an open endpoint is bound to gives -FI_EBUSY", "fi_av"),
    C5("closing a counter that an open endpoint is bound to gives -FI_EBUSY", "fi_cntr"),
    C6("close a region that is bound to an endpoint before that endpoint", "fi_mr"),
    C7("close a memory region only when no operation needs it", "fi_mr"),
    C8("closing an endpoint discards its outstanding operations without completions", "fi_endpoint"),
    C10("a posted buffer must not be freed or reused before its completion or its endpoint's close", "fi_msg"),
    C11("memory must not be freed while a peer writes or reads it", "fi_mr"),
    C12("an address must not be used after fi_av_remove", "fi_av"),
    D1("a send leaves its buffer as it was", "fi_msg"),
    D2("a receive or read that succeeds has the bytes of one message, all of them", "fi_msg"),
    W1("a wait on a counter succeeds only once the counter has reached the value", "fi_cntr"),
    T2("FI_THREAD_DOMAIN allows one thread at a time in a domain", "fi_domain"),
    T3("FI_THREAD_COMPLETION allows one thread at a time in the objects that share a CQ", "fi_domain"),
    T4("FI_THREAD_FID allows one thread at a time in an object, or in one side of an endpoint", "fi_domain"),
    T5("FI_THREAD_ENDPOINT allows one thread at a time in an object", "fi_domain"),
    P2("operations complete only while some thread reads their CQ", "fi_domain"),
    P3("FI_PROGRESS_CONTROL_UNIFIED needs control calls to be serialized against all others", "fi_domain"),
    P5("a blocking read or wait, or a signal, needs a wait object", "fi_cq");

    private final String text;
    private final String manualPage;

    Rule(String text, String manualPage) {
        this.text = text;
        this.manualPage = manualPage;
    }

    String explain(String breach) {
        return breach + " (rule " + name() + ": " + text + "; see " + manualPage + "(3))";
    }
}
