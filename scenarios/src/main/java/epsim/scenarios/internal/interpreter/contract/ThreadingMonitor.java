package epsim.scenarios.internal.interpreter.contract;

import epsim.core.Cell;
import epsim.models.fabric.Domain;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the application promised to serialize in one domain: rules T2 to T5, and P3. */
public final class ThreadingMonitor {
    public static final ThreadingMonitor NONE = new ThreadingMonitor(Domain.Threading.SAFE, List.of(), null);

    private final Domain.Threading threading;
    private final List<ExclusiveUse> wholeDomain;
    private final @Nullable Unified unified;

    /** Under P3 a control call excludes every other call. */
    private record Unified(ExclusiveUse control, Cell dataCalls) {}

    private ThreadingMonitor(Domain.Threading threading, List<ExclusiveUse> wholeDomain, @Nullable Unified unified) {
        this.threading = threading;
        this.wholeDomain = wholeDomain;
        this.unified = unified;
    }

    public static ThreadingMonitor of(Identity domain, Domain.Attributes attributes) {
        return new ThreadingMonitor(
                attributes.threading(),
                attributes.threading() == Domain.Threading.DOMAIN
                        ? List.of(ExclusiveUse.of(Rule.T2, domain))
                        : List.of(),
                attributes.progress() == Domain.Progress.CONTROL_UNIFIED
                        ? new Unified(
                                ExclusiveUse.of(Rule.P3, domain),
                                domain.maker().sim().cell(0))
                        : null);
    }

    /** What a data transfer call on a new CQ, or on one side of a new endpoint, takes. */
    public List<ExclusiveUse> usesOf(Identity object) {
        return switch (threading) {
            case SAFE, DOMAIN -> wholeDomain;
            case COMPLETION -> List.of(ExclusiveUse.of(Rule.T3, object));
            case FID -> List.of(ExclusiveUse.of(Rule.T4, object));
            case ENDPOINT -> List.of(ExclusiveUse.of(Rule.T5, object));
        };
    }

    /** What the two sides of a new endpoint take. */
    public Sides sidesOf(Identity endpoint, List<ExclusiveUse> ofItsCqs) {
        List<ExclusiveUse> transmit = threading == Domain.Threading.COMPLETION ? ofItsCqs : usesOf(endpoint);
        return new Sides(transmit, threading == Domain.Threading.FID ? usesOf(endpoint) : transmit);
    }

    public record Sides(List<ExclusiveUse> transmit, List<ExclusiveUse> receive) {}

    public void enterData(Caller caller, String function, List<ExclusiveUse> uses) {
        if (unified != null) {
            unified.control().requireFree(caller, function);
            unified.dataCalls().add(1);
        }
        for (ExclusiveUse use : uses) {
            use.take(caller, function);
        }
    }

    public void leaveData(List<ExclusiveUse> uses) {
        if (unified != null) {
            unified.dataCalls().add(-1);
        }
        uses.forEach(ExclusiveUse::release);
    }

    public void enterControl(Caller caller, String function) {
        if (unified != null) {
            if (unified.dataCalls().get() != 0) {
                throw ApplicationFrames.misuse(
                        caller.sim(),
                        Rule.P3,
                        caller.name() + " calls " + function
                                + " while another thread is in a data transfer call in "
                                + unified.control().object().fullName());
            }
            unified.control().take(caller, function);
        }
    }

    public void leaveControl() {
        if (unified != null) {
            unified.control().release();
        }
    }
}
