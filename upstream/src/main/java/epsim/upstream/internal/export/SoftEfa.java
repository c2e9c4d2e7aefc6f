package epsim.upstream.internal.export;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import epsim.explore.internal.target.ScenarioTarget;
import epsim.models.Arguments;
import epsim.models.Parameter;
import epsim.models.fabric.Fabric;
import epsim.scenarios.internal.interpreter.actions.ParsedArguments;
import epsim.scenarios.internal.language.Keys;
import epsim.scenarios.internal.language.Scenario;
import epsim.scenarios.internal.language.Steps;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The software EFA device, set up as the scenario sets up the model's. */
final class SoftEfa implements Network {
    static final String PROVIDER = "efa";

    /** The model of that provider's other fabric. */
    static final String DIRECT = "efa-direct";

    /** What a data packet of efa needs for its header, and a message of efa-direct does not. */
    private static final long HEADER_BYTES = 32;

    private static final Map<String, String> INJECTORS = ImmutableMap.of(
            Fabric.RECEIVER_NOT_READY,
            "receiver_not_ready",
            "qp-start-fails",
            "qp_start_fails",
            "ring-query-fails",
            "ring_query_fails",
            "address-handle-fails",
            "address_handle_fails");

    /** The model's settings that {@code struct soft_efa_settings} has too. */
    private static final Set<String> NUMBERS = ImmutableSet.of(
            "packet-size", "window", "medium-packets", "reorder-window", "transmit-queue", "receive-queue");

    private static final Set<String> FLAGS = ImmutableSet.of(
            "reorder-replies", "reuse-qp-numbers", "rdma", "unsolicited-writes", "direct-data-path", "track-mr");

    /** A size, which is scaled as those of the steps are. */
    private static final String READ_SIZE = "read-size";

    /** The members that efa-direct has no setting for, since they are always true. */
    private static final Set<String> ALWAYS_DIRECT =
            ImmutableSet.of("direct-fabric", "rdma", "unsolicited-writes", "reorder-replies");

    private final Scenario scenario;
    private final Arguments settings;
    private final List<String> settingNames;
    private final boolean direct;

    SoftEfa(ScenarioTarget target) {
        scenario = target.resolved();
        settings = new ParsedArguments(target.provider().settings(), scenario.settings(), scenario.origin());
        settingNames =
                target.provider().settings().stream().map(Parameter::name).toList();
        direct = target.provider().name().equals(DIRECT);
    }

    @Override
    public String provider() {
        return PROVIDER;
    }

    @Override
    public List<String> fields() {
        List<String> device = new ArrayList<>();
        settingNames.stream().filter(NUMBERS::contains).forEach(name -> device.add(field(name, number(name))));
        settingNames.stream().filter(FLAGS::contains).forEach(name -> device.add(field(name, settings.flag(name))));
        SortedMap<Long, Long> sizes = scaledSizes();
        readSize().ifPresent(size -> device.add(field(READ_SIZE, requireNonNull(sizes.get(size)))));
        if (direct) {
            ALWAYS_DIRECT.forEach(name -> device.add(field(name, true)));
        }
        List<String> lines = new ArrayList<>();
        lines.add(".device = &(const struct soft_efa_settings){");
        lines.addAll(CText.indent(device));
        lines.add("},");
        lines.add("/* Each size of the scenario, and the size that takes as many packets on the device. */");
        lines.add(".sizes = (const struct scaled_size[]){" + table(sizes) + "{0}},");
        return lines;
    }

    /** As in the model, a medium message has no more packets than can be posted at once. */
    private long number(String setting) {
        long given = settings.number(setting);
        return setting.equals("medium-packets") ? Math.min(given, settings.number("transmit-queue")) : given;
    }

    private static String field(String setting, Object value) {
        return "." + setting.replace('-', '_') + " = " + value + ",";
    }

    private Optional<Long> readSize() {
        return settingNames.contains(READ_SIZE) && settings.flag("rdma")
                ? Optional.of(settings.number(READ_SIZE))
                : Optional.empty();
    }

    private SortedMap<Long, Long> scaledSizes() {
        List<Long> sizes = Stream.concat(
                        Steps.of(scenario).stream().flatMap(step -> step.find(Keys.SIZE).stream()), readSize().stream())
                .toList();
        long packetSize = settings.number("packet-size");
        SortedMap<Long, Long> scaled = PacketScale.of(sizes, packetSize);
        if (direct) {
            scaled.tailMap(packetSize + 1).replaceAll((size, real) -> real + HEADER_BYTES);
        }
        return scaled;
    }

    private static String table(SortedMap<Long, Long> sizes) {
        return sizes.entrySet().stream()
                .map(size -> "{" + CText.size(size.getKey()) + ", " + size.getValue() + "}, ")
                .collect(Collectors.joining());
    }

    @Override
    public Optional<String> injector(String fault) {
        return Optional.ofNullable(INJECTORS.get(fault));
    }

    @Override
    public List<String> limits() {
        List<String> limits = new ArrayList<>();
        long receiveQueue = settings.number("receive-queue");
        if (!direct && Long.bitCount(receiveQueue) != 1) {
            limits.add("The provider rounds receive-queue down to " + Long.highestOneBit(receiveQueue) + ".");
        }
        scenario.settings().keySet().stream()
                .filter(name -> !NUMBERS.contains(name) && !FLAGS.contains(name) && !name.equals(READ_SIZE))
                .forEach(name -> limits.add("The software device has nothing for the setting " + name + "."));
        return limits;
    }

    @Override
    public List<String> buildCommands() {
        return List.of(
                "P=$PWD/libfabric    # any libfabric with the efa provider; the next line installs one",
                "micromamba create -y -p \"$P\" -c conda-forge libfabric",
                "cc -g -pthread -rdynamic -I\"$P/include\" reproducer.c -lfabric -Wl,-rpath,\"$P/lib\" -o reproducer");
    }

    @Override
    public String traffic() {
        return "The real EFA provider runs on a software device that is part of this file, with no hardware or"
                + " network.";
    }

    @Override
    public String declarations() {
        return CSources.steps() + "\n" + CSources.deviceInterface();
    }

    @Override
    public String steering() {
        return CSources.steering("wire_efa.c");
    }

    @Override
    public String runtime() {
        return CSources.runtime("efa.c") + "\n" + CSources.device();
    }
}
