package epsim.models.internal.libfabric.shm;

import epsim.core.Upstream;
import epsim.models.internal.libfabric.ofi.BufPool;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An endpoint's pools. None of them is checked when it is destroyed. */
@Upstream(file = "prov/shm/src/smr_ep.c")
record SmrPools(BufPool cmdCtx, BufPool unexpBuf, BufPool pend) {
    @Upstream("smr_create_pools")
    static @Nullable SmrPools create(Shm shm, String ep) {
        int size = shm.settings.queueSize();
        BufPool cmdCtx = pool(shm, ep + ".cmd_ctx_pool", CmdCtx.BYTES, size);
        BufPool unexpBuf =
                cmdCtx != null && cmdCtx.grow() ? pool(shm, ep + ".unexp_buf_pool", 8 + SmrCmd.SAR_SIZE, 4) : null;
        BufPool pend =
                unexpBuf == null ? null : pool(shm, ep + ".pend_pool", SmrPend.BYTES, shm.lendsCommands ? size : 4);
        if (cmdCtx != null && unexpBuf != null && pend != null) {
            return new SmrPools(cmdCtx, unexpBuf, pend);
        }
        Stream.of(unexpBuf, cmdCtx).filter(Objects::nonNull).forEach(BufPool::destroy);
        return null;
    }

    private static @Nullable BufPool pool(Shm shm, String name, long size, int chunk) {
        return BufPool.create(shm.sim, name, new BufPool.Attributes(size, 16, 0, chunk));
    }

    void destroy() {
        cmdCtx.destroy();
        unexpBuf.destroy();
        pend.destroy();
    }
}
