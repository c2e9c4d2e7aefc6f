package epsim.models.internal.libfabric.rxm;

import com.google.common.collect.ImmutableList;
import epsim.models.Arguments;
import epsim.models.Parameter;

/**
 * What a scenario's settings say about rxm itself.
 *
 * @param directedReceive whether the application asked for {@code FI_DIRECTED_RECV}
 * @param rendezvousWrite {@code FI_OFI_RXM_USE_RNDV_WRITE}, which all processes must agree on
 */
record RxmSettings(int receiveBuffers, boolean directedReceive, boolean rendezvousWrite) {
    static final String RECEIVE_BUFFERS = "receive-buffers";
    private static final String DIRECTED_RECEIVE = "directed-receive";
    private static final String RENDEZVOUS_WRITE = "rendezvous-write";

    static final ImmutableList<Parameter> PARAMETERS = ImmutableList.of(
            Parameter.withDefault(
                    RECEIVE_BUFFERS,
                    new Parameter.Count(1, 4096),
                    "4096",
                    "Buffers that an endpoint keeps posted to tcp"),
            Parameter.withDefault(
                    DIRECTED_RECEIVE, new Parameter.Flag(), "true", "Whether endpoints have FI_DIRECTED_RECV"),
            Parameter.withDefault(
                    RENDEZVOUS_WRITE,
                    new Parameter.Flag(),
                    "false",
                    "Whether the sender writes a long message, where otherwise the receiver reads it"));

    static RxmSettings of(Arguments settings) {
        return new RxmSettings(
                (int) settings.number(RECEIVE_BUFFERS),
                settings.flag(DIRECTED_RECEIVE),
                settings.flag(RENDEZVOUS_WRITE));
    }
}
