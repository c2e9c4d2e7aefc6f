package epsim.models.fabric;

/** libfabric's error numbers. A call returns the negative one; an error completion carries the positive one. */
public enum Errno {
    EPERM(1),
    ENOENT(2),
    EIO(5),
    EAGAIN(11),
    ENOMEM(12),
    EBUSY(16),
    EINVAL(22),
    ENOSYS(38),
    ENOMSG(42),
    ENODATA(61),
    EMSGSIZE(90),
    EOPNOTSUPP(95),
    EADDRINUSE(98),
    EADDRNOTAVAIL(99),
    ECONNABORTED(103),
    ECONNRESET(104),
    ENOTCONN(107),
    ESHUTDOWN(108),
    ETIMEDOUT(110),
    ECONNREFUSED(111),
    EHOSTUNREACH(113),
    EINPROGRESS(115),
    EREMOTEIO(121),
    ECANCELED(125),
    EOTHER(256),
    EOPBADSTATE(258),
    EAVAIL(259),
    ENOEQ(261),
    ENOCQ(263),
    ETRUNC(265),
    ENOAV(267),
    EOVERRUN(268),
    ENORX(269),
    ENOKEY(266),
    ENOMR(270);

    private final int number;

    Errno(int number) {
        this.number = number;
    }

    public int number() {
        return number;
    }

    /** What a call that fails with this error returns. */
    public int result() {
        return -number;
    }

    /** The error of this number, of either sign; {@link #EOTHER} if there is none. */
    public static Errno of(long number) {
        for (Errno errno : values()) {
            if (errno.number == Math.abs(number)) {
                return errno;
            }
        }
        return EOTHER;
    }
}
