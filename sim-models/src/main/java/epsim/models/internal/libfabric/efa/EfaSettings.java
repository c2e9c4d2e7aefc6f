package epsim.models.internal.libfabric.efa;

import com.google.common.collect.ImmutableList;
import epsim.models.Arguments;
import epsim.models.Parameter;
import epsim.models.internal.libfabric.efa.device.WireSettings;

/** What a scenario may tune. The defaults keep a long send to a handful of packets. */
public record EfaSettings(
        WireSettings network,
        int transmitQueue,
        int receiveQueue,
        boolean reusesQpNumbers,
        int rdmaSegments,
        int reorderWindow) {
    /** {@code tx_attr->size} and {@code rx_attr->size}, which size the pool of opes whatever the queues are. */
    static final int TX_SIZE = 4096;

    static final int RX_SIZE = 8192;

    static final ImmutableList<Parameter> PARAMETERS = ImmutableList.of(
            Parameter.withDefault(
                    "packet-size",
                    new Parameter.Size(64, 1 << 30),
                    "64KiB",
                    "The bytes of a message in one packet; a longer message waits for a CTS"),
            Parameter.withDefault("window", new Parameter.Count(1, 1024), "2", "The packets that one CTS allows"),
            Parameter.withDefault(
                    "transmit-queue",
                    new Parameter.Count(1, TX_SIZE),
                    "4096",
                    "The packets that an endpoint can have in flight"),
            Parameter.withDefault(
                    "receive-queue",
                    new Parameter.Count(1, RX_SIZE),
                    "4",
                    "The receive buffers that an endpoint posts to the device"),
            Parameter.withDefault(
                    "reorder-replies",
                    new Parameter.Flag(),
                    "true",
                    "Whether a reply can overtake other replies, and the completion of the packet that caused it"),
            Parameter.withDefault(
                    "reuse-qp-numbers",
                    new Parameter.Flag(),
                    "true",
                    "Whether a new queue pair gets the lowest free number, rather than the next in turn"),
            Parameter.withDefault(
                    "rdma", new Parameter.Flag(), "false", "Whether the device can read and write remote memory"),
            Parameter.withDefault(
                    "unsolicited-writes",
                    new Parameter.Flag(),
                    "true",
                    "Whether a peer's RDMA write with remote CQ data does without a posted buffer"),
            Parameter.withDefault(
                    "medium-packets",
                    new Parameter.Count(1, 8),
                    "1",
                    "The packets of the longest message that is sent at once, without a CTS"),
            Parameter.withDefault(
                    "read-size",
                    new Parameter.Size(8 << 10, 1 << 30),
                    "1MiB",
                    "The shortest message that its receiver fetches by RDMA"),
            Parameter.withDefault(
                    "rdma-segments",
                    new Parameter.Count(1, 4),
                    "1",
                    "The requests into which an application's RDMA read or write is split"),
            Parameter.withDefault(
                    "reorder-window",
                    new Parameter.Count(1, 16384),
                    "16384",
                    "The messages of a peer that the buffer for reordering has room for"));

    public static EfaSettings of(Arguments arguments) {
        long packetSize = arguments.number("packet-size");
        // An operation that needs more of the send queue than there is could never be posted.
        int sends = (int) arguments.number("transmit-queue");
        WireSettings network = new WireSettings(
                packetSize,
                packetSize * arguments.number("window"),
                packetSize * Math.min(arguments.number("medium-packets"), sends),
                arguments.number("read-size"),
                arguments.flag("reorder-replies"),
                arguments.flag("rdma"),
                arguments.flag("unsolicited-writes"));
        return new EfaSettings(
                network,
                sends,
                (int) arguments.number("receive-queue"),
                arguments.flag("reuse-qp-numbers"),
                (int) Math.min(arguments.number("rdma-segments"), sends),
                (int) arguments.number("reorder-window"));
    }
}
