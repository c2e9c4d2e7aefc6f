package epsim.models.fabric;

/** The flags with which {@code fi_trecvmsg} deals with a message that waits. A peek that finds none ends with {@code FI_ENOMSG}. */
public enum Peek {
    /** {@code FI_PEEK}. */
    LOOK,
    /** {@code FI_PEEK | FI_CLAIM}: the message is set aside, and the context stands for it from then on. */
    CLAIM,
    /** {@code FI_PEEK | FI_DISCARD}. */
    DISCARD,
    /** {@code FI_CLAIM}, with the context of a successful {@link #CLAIM}. */
    RECEIVE_CLAIMED,
    /** {@code FI_CLAIM | FI_DISCARD}, with such a context. */
    DISCARD_CLAIMED
}
