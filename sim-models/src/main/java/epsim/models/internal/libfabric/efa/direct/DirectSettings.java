package epsim.models.internal.libfabric.efa.direct;

import com.google.common.collect.ImmutableList;
import epsim.models.Arguments;
import epsim.models.Parameter;
import epsim.models.internal.libfabric.efa.EfaSettings;
import epsim.models.internal.libfabric.efa.device.WireSettings;

/** What a scenario may tune. The device always has RDMA. */
record DirectSettings(EfaSettings device, boolean directDataPath, boolean tracksRegions) {
    static final ImmutableList<Parameter> PARAMETERS = ImmutableList.of(
            Parameter.withDefault(
                    "packet-size",
                    new Parameter.Size(64, 1 << 30),
                    "1GiB",
                    "The longest message; a longer send fails with FI_EMSGSIZE"),
            Parameter.withDefault(
                    "transmit-queue",
                    new Parameter.Count(1, 4096),
                    "4096",
                    "The sends, writes and reads that an endpoint can have outstanding, rounded down to a power of"
                            + " two"),
            Parameter.withDefault(
                    "receive-queue",
                    new Parameter.Count(64, 8192),
                    "8192",
                    "The receives that an endpoint can have outstanding, rounded down to a power of two"),
            Parameter.withDefault(
                    "reuse-qp-numbers",
                    new Parameter.Flag(),
                    "true",
                    "Whether a new queue pair gets the lowest free number, rather than the next in turn"),
            Parameter.withDefault(
                    "direct-data-path",
                    new Parameter.Flag(),
                    "true",
                    "FI_EFA_USE_DATA_PATH_DIRECT: whether the provider, from 2.3.0, posts and polls without rdma-core"),
            Parameter.withDefault(
                    "track-mr",
                    new Parameter.Flag(),
                    "false",
                    "FI_EFA_TRACK_MR: whether the provider, from 2.5.1, keeps a record of each operation"));

    static DirectSettings of(Arguments arguments) {
        long packetSize = arguments.number("packet-size");
        // The protocol's sizes mean nothing here.
        WireSettings network = new WireSettings(
                packetSize,
                packetSize,
                packetSize,
                packetSize,
                /* reorders= */ true,
                /* rdma= */ true,
                /* unsolicitedWrites= */ true);
        EfaSettings device = new EfaSettings(
                network,
                (int) Long.highestOneBit(arguments.number("transmit-queue")),
                (int) Long.highestOneBit(arguments.number("receive-queue")),
                arguments.flag("reuse-qp-numbers"),
                /* rdmaSegments= */ 1,
                /* reorderWindow= */ 1);
        return new DirectSettings(device, arguments.flag("direct-data-path"), arguments.flag("track-mr"));
    }
}
