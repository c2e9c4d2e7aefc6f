package epsim.scenarios.internal.interpreter.actions;

import epsim.models.fabric.Endpoint;
import epsim.models.fabric.Peek;
import epsim.models.fabric.Transfer;
import epsim.models.fabric.TransmitFlag;
import epsim.models.internal.libfabric.api.Fi;
import epsim.models.internal.libfabric.api.FiTransmit;
import epsim.scenarios.internal.language.Keys;
import epsim.scenarios.internal.language.Step;
import epsim.scenarios.internal.language.StepKind;
import epsim.scenarios.internal.language.Steps;
import epsim.scenarios.internal.language.Verb;
import java.util.Set;
import java.util.function.ToIntBiFunction;

/** Which of libfabric's data transfer functions a step calls, and the call itself. */
record TransferCall(String function, ToIntBiFunction<Endpoint, Transfer> call) {
    static TransferCall of(Step step, Set<TransmitFlag> flags) {
        boolean tagged = Steps.tagOf(step).isPresent();
        return switch (Verb.of(step)) {
            case SEND ->
                !flags.isEmpty()
                        ? send(tagged, flags)
                        : tagged ? new TransferCall("fi_tsend", Fi::tsend) : new TransferCall("fi_send", Fi::send);
            case SEND_VECTOR ->
                tagged ? new TransferCall("fi_tsendv", Fi::tsendv) : new TransferCall("fi_sendv", Fi::sendv);
            case RECEIVE -> tagged ? new TransferCall("fi_trecv", Fi::trecv) : new TransferCall("fi_recv", Fi::recv);
            case MULTI_RECEIVE -> {
                long minimumFree = step.get(Keys.MIN_FREE);
                yield new TransferCall("fi_recvmsg", (ep, transfer) -> Fi.recvmsg(ep, transfer, minimumFree));
            }
            case READ -> new TransferCall("fi_read", Fi::read);
            case WRITE -> write(flags);
            case PEEK -> {
                Peek peek = peekOf(step);
                yield new TransferCall("fi_trecvmsg", (ep, transfer) -> Fi.trecvmsg(ep, transfer, peek));
            }
        };
    }

    /** The flags of a {@code peek} or a {@code claim}. */
    static Peek peekOf(Step step) {
        if (step.kind() == StepKind.CLAIM) {
            return step.get(Keys.DISCARD) ? Peek.DISCARD_CLAIMED : Peek.RECEIVE_CLAIMED;
        }
        return switch (step.get(Keys.THEN)) {
            case LEAVE -> Peek.LOOK;
            case CLAIM -> Peek.CLAIM;
            case DISCARD -> Peek.DISCARD;
        };
    }

    private static TransferCall send(boolean tagged, Set<TransmitFlag> flags) {
        return switch (Form.of(flags)) {
            case MESSAGE ->
                tagged
                        ? with(flags, "fi_tsendmsg", FiTransmit::tsendmsg)
                        : with(flags, "fi_sendmsg", FiTransmit::sendmsg);
            case INJECT ->
                tagged ? with(flags, "fi_tinject", FiTransmit::tinject) : with(flags, "fi_inject", FiTransmit::inject);
            case INJECT_DATA ->
                tagged
                        ? with(flags, "fi_tinjectdata", FiTransmit::tinjectdata)
                        : with(flags, "fi_injectdata", FiTransmit::injectdata);
            case DATA ->
                tagged
                        ? with(flags, "fi_tsenddata", FiTransmit::tsenddata)
                        : with(flags, "fi_senddata", FiTransmit::senddata);
        };
    }

    private static TransferCall write(Set<TransmitFlag> flags) {
        if (flags.isEmpty()) {
            return with(flags, "fi_write", FiTransmit::write);
        }
        return switch (Form.of(flags)) {
            case MESSAGE -> with(flags, "fi_writemsg", FiTransmit::writemsg);
            case INJECT -> with(flags, "fi_inject_write", FiTransmit::injectWrite);
            case INJECT_DATA -> with(flags, "fi_inject_writedata", FiTransmit::injectWritedata);
            case DATA -> with(flags, "fi_writedata", FiTransmit::writedata);
        };
    }

    private static TransferCall with(Set<TransmitFlag> flags, String function, Flagged call) {
        return new TransferCall(function, (ep, transfer) -> call.post(ep, transfer, flags));
    }

    /** The shortest form of a call that can say some flags. */
    private enum Form {
        MESSAGE,
        INJECT,
        INJECT_DATA,
        DATA;

        static Form of(Set<TransmitFlag> flags) {
            if (flags.contains(TransmitFlag.INJECT)) {
                return flags.contains(TransmitFlag.REMOTE_DATA) ? INJECT_DATA : INJECT;
            }
            return flags.contains(TransmitFlag.DELIVERY_COMPLETE) ? MESSAGE : DATA;
        }
    }

    private interface Flagged {
        int post(Endpoint endpoint, Transfer transfer, Set<TransmitFlag> flags);
    }
}
