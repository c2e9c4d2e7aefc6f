package epsim.models.internal.libfabric.shm;

import com.google.common.collect.ImmutableMap;
import com.google.common.math.IntMath;
import epsim.core.Sim;
import epsim.models.Arguments;
import epsim.models.Build;
import epsim.models.Parameter;
import epsim.models.Provider;
import epsim.models.fabric.Fabric;
import java.net.URL;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The {@code shm} provider. */
public final class ShmProvider implements Provider {
    public static final String DISABLE_CMA = "disable-cma";
    public static final String SAR_BATCH = "sar-batch";
    public static final String QUEUE_SIZE = "queue-size";
    public static final String EARLY_MIN_FREE = "early-min-free";

    /** The value that {@link #EARLY_MIN_FREE} sets. */
    public static final long MIN_FREE = 64;

    /** The fault that lets a dying peer be inside one of a region's spinlocks. */
    public static final String KILLED_IN_LOCK = "killed-in-lock";

    @Override
    public String name() {
        return "shm";
    }

    @Override
    public String description() {
        return "libfabric's shm provider: RDM endpoints over shared memory";
    }

    @Override
    public Optional<URL> catalogue() {
        return Optional.ofNullable(Provider.class.getResource("libfabric.yaml"));
    }

    @Override
    public List<Parameter> settings() {
        Parameter.Type flag = new Parameter.Flag();
        return List.of(
                Parameter.withDefault(DISABLE_CMA, flag, "false", "FI_SHM_DISABLE_CMA: long transfers go in segments"),
                Parameter.withDefault(
                        SAR_BATCH, new Parameter.Count(1, 64), "2", "How many segments of 32 KiB travel together"),
                Parameter.withDefault(
                        QUEUE_SIZE, new Parameter.Count(2, 1 << 16), "1024", "FI_SHM_TX_SIZE and FI_SHM_RX_SIZE"),
                Parameter.withDefault(
                        EARLY_MIN_FREE,
                        flag,
                        "false",
                        "The application sets FI_OPT_MIN_MULTI_RECV to 64 before each fi_enable"));
    }

    @Override
    public Map<String, String> realSettings() {
        return ImmutableMap.of(SAR_BATCH, "64");
    }

    @Override
    public List<String> faultPoints() {
        return List.of(KILLED_IN_LOCK);
    }

    @Override
    public Fabric start(Sim sim, Build build, Arguments settings) {
        return new Shm(
                sim,
                build,
                new Shm.Settings(
                        settings.flag(DISABLE_CMA),
                        settings.number(SAR_BATCH),
                        IntMath.ceilingPowerOfTwo((int) settings.number(QUEUE_SIZE)),
                        settings.flag(EARLY_MIN_FREE)));
    }
}
