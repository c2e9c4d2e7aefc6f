package epsim.scenarios.internal.language.read;

import epsim.scenarios.internal.language.Values;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The calls of libfabric and UCP, for one who writes a call's name where a step belongs. */
final class LibraryCalls {
    private enum Relation {
        MADE_BY("is made by the step"),
        LIKE("is not modelled. The nearest step that is modelled is"),
        NEEDLESS("has no step, and a scenario needs none. Leave it out; it belongs with the step");

        private final String words;

        Relation(String words) {
            this.words = words;
        }
    }

    /** {@code names} matches the calls' names without the library's prefix. */
    private record Calls(String names, Relation relation, String step) {}

    /** The first of {@code calls} that matches counts. */
    private record Library(String name, String prefix, List<Calls> calls) {
        Optional<Calls> find(String call) {
            return calls.stream().filter(each -> call.matches(each.names())).findFirst();
        }
    }

    private static final Library LIBFABRIC = new Library(
            "libfabric",
            "fi_",
            List.of(
                    madeBy("domain", "domain2?|fabric2?|getinfo"),
                    madeBy("cq", "cq_open"),
                    madeBy("av", "av_open"),
                    madeBy("eq", "eq_open"),
                    madeBy("endpoint", "endpoint2?|ep_bind"),
                    madeBy("enable", "enable"),
                    madeBy("mr", "mr_(reg|bind|enable)"),
                    madeBy("counter", "cntr_open|counters"),
                    madeBy("counter-wait", "cntr_wait"),
                    madeBy("listen", "passive_ep|pep_bind|listen"),
                    madeBy("accept", "accept"),
                    madeBy("reject", "reject"),
                    madeBy("write", "(inject_)?write(data)?|writemsg"),
                    madeBy("close", "close"),
                    madeBy("insert-address", "av_insert"),
                    madeBy("remove-address", "av_remove"),
                    madeBy("connect", "connect"),
                    madeBy("shutdown", "shutdown"),
                    madeBy("send", "t?send(v|msg|data)?|t?inject(data)?"),
                    madeBy("receive", "t?recv"),
                    madeBy("read", "read"),
                    madeBy("cancel", "cancel"),
                    madeBy("poll", "cq_(s?read|readerr)|(eq|cntr)_read(err)?"),
                    madeBy("cq-signal", "cq_signal"),
                    like("receive", "t?recv(v|msg)"),
                    like("read", "read(v|msg)"),
                    like("write", "writev|(inject_|fetch_|compare_)?atomic(v|msg)?"),
                    like("send", "barrier2?|broadcast|all(gather|reduce|toall)|reduce(_scatter)?|gather|scatter"),
                    like("wait", "(try)?wait(_open)?"),
                    like("poll", "cq_s?readfrom|eq_(sread|write)|poll(_open|_add|_del)?"),
                    like("counter", "cntr(_add|_adderr|_set|_seterr)?"),
                    like("connect", "join(_collective)?|mc_addr"),
                    like("endpoint", "scalable_ep(_bind)?|s?[rt]x_context|(ep_)?alias|setopt|setname|bind|control"),
                    like("mr", "mr_(regv|regattr|refresh|map_raw|unmap_key)"),
                    like("insert-address", "av_insert(svc|sym|_auth_key)|av_set\\w*"),
                    like("av", "av_bind"),
                    like("domain", "domain_bind|open(_ops)?|set_(ops|val)"),
                    needless("mr", "mr_(desc|key|raw_attr)"),
                    needless("insert-address", "getname|getpeer|av_(lookup(_auth_key)?|straddr)|(rx|group)_addr"),
                    needless("poll", "[ce]q_strerror|strerror"),
                    needless("endpoint", "getopt|get_val|[rt]x_size_left|\\w*atomicvalid"),
                    needless("domain", "(alloc|dup|free)info|(get|free)params|query_\\w+|version|tostr(_r)?")));

    private static final Library UCP = new Library(
            "UCP",
            "ucp_",
            List.of(
                    madeBy("init", "init(_version)?"),
                    madeBy("cleanup", "cleanup"),
                    madeBy("worker-create", "worker_create"),
                    madeBy("worker-destroy", "worker_destroy"),
                    madeBy("worker-progress", "worker_progress"),
                    madeBy("worker-flush", "worker_flush(_nbx?)?"),
                    madeBy("ep-create", "ep_create"),
                    madeBy("ep-flush", "ep_flush(_nbx?)?"),
                    madeBy("ep-close", "ep_close(_nbx?)?"),
                    madeBy("tag-send", "tag_send(_nbx?)?"),
                    madeBy("tag-recv", "tag_recv(_nbx?)?"),
                    madeBy("rkey-unpack", "ep_rkey_unpack"),
                    madeBy("rkey-destroy", "rkey_destroy"),
                    madeBy("put", "put(_nbx?)?"),
                    madeBy("get", "get(_nbx?)?"),
                    madeBy("tag-probe", "tag_(probe_nb|msg_recv(_nbx?)?)"),
                    madeBy("am-handler", "worker_set_am_recv_handler"),
                    madeBy("am-send", "am_send(_nbx)?"),
                    madeBy("am-recv", "am_(recv_data(_nbx)?|data_release)"),
                    madeBy("mem-map", "mem_map"),
                    madeBy("mem-unmap", "mem_unmap"),
                    madeBy("request-cancel", "request_cancel"),
                    madeBy("request-free", "request_(free|release)"),
                    like("ep-close", "ep_destroy|disconnect(_nb)?"),
                    like("tag-send", "(tag|stream)_send\\w*"),
                    like("tag-recv", "(tag|stream)_recv\\w*|stream_data_release"),
                    like("am-send", "am_send_nb"),
                    like("am-handler", "worker_set_am_handler"),
                    like("put", "put_nbi|atomic\\w*"),
                    like("get", "get_nbi"),
                    like("mem-map", "mem_advise|memh_\\w+"),
                    like("worker-flush", "worker_fence"),
                    like("worker-progress", "worker_(arm|wait(_mem)?|signal|get_efd)|stream_worker_poll"),
                    like("request-wait", "request_(check_status|is_completed|test|alloc)"),
                    like("ep-create", "listener\\w*|conn_request_query|ep_modify(_nb)?"),
                    like("rkey-unpack", "rkey_(pack|ptr|compare|buffer_release)"),
                    like("tag-send", "dt_\\w+"),
                    needless("ep-create", "worker_(get|release)_address|ep_evaluate_perf"),
                    needless("init", "config_\\w+|get_version\\w*|\\w+_(query|print_info)")));

    /** The provider's own library, whose calls are known without their prefix too. */
    private final Optional<Library> own;

    /** A provider that names no repository is taken for one of libfabric. */
    LibraryCalls(String provider, String repository) {
        own = provider.equals("ucp")
                ? Optional.of(UCP)
                : Optional.of(LIBFABRIC).filter(unused -> repository.isEmpty() || repository.endsWith("/libfabric"));
    }

    /** What to tell one who wrote this word, where only {@code steps} may stand. Empty if it names no call. */
    Optional<String> explain(String word, Collection<String> steps) {
        String name = word.toLowerCase(Locale.ROOT).replace('-', '_').replaceFirst("\\(.*", "");
        Optional<Library> named = Stream.of(LIBFABRIC, UCP)
                .filter(library -> name.startsWith(library.prefix()))
                .findFirst();
        if (named.isPresent() && own.isPresent() && !named.equals(own)) {
            return Optional.of(Values.quote(word) + " belongs to " + named.get().name() + ", and this provider to "
                    + own.get().name() + ". Change 'provider', or use this one's steps.");
        }
        String call =
                named.map(library -> name.substring(library.prefix().length())).orElse(name);
        return named.or(() -> own)
                .flatMap(library -> library.find(call)
                        .map(calls -> Values.quote(word) + " is no step. " + library.name() + "'s "
                                + (call.startsWith("counter") ? "fi_cntr_open" : library.prefix() + call) + " "
                                + calls.relation().words + " '" + calls.step() + "'"
                                + (steps.contains(calls.step()) ? "." : ", which cannot stand here.")));
    }

    private static Calls madeBy(String step, String names) {
        return new Calls(names, Relation.MADE_BY, step);
    }

    private static Calls like(String step, String names) {
        return new Calls(names, Relation.LIKE, step);
    }

    private static Calls needless(String step, String names) {
        return new Calls(names, Relation.NEEDLESS, step);
    }
}
