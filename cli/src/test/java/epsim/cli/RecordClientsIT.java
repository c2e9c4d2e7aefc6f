package epsim.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.base.Splitter;
import java.io.File;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code record} on programs that others wrote, all on loopback. */
@Tag("deep")
class RecordClientsIT extends RecordFixture {
    private static final List<String> PROVIDERS = List.of("tcp", "rxm", "efa", "shm");

    /** The MPIs need tags or multi-receive buffers, which efa-direct does not offer. */
    private static final List<String> UNTAGGED = List.of("tcp", "rxm", "efa", "efa-direct", "shm");

    @ParameterizedTest
    @CsvSource({"msg, tcp", "rdm, tcp;ofi_rxm"})
    void bothSidesOfPingpong(String type, String provider) throws Exception {
        Programs.require("fi_pingpong");
        int port;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        String common = "timeout 100 fi_pingpong -d lo -I 3 -e " + type + " -p '" + provider + "'";
        String listening = String.format("grep -q ':%04X 00000000:0000 0A' /proc/net/tcp", port);

        Ran ran = record("{ " + common + " -B " + port + " & } && until " + listening
                + " || ! kill -0 $!; do sleep 0.1; done && " + common + " -P " + port + " 127.0.0.1 && wait $!");

        assertThat(ran.status()).as(read("printed.txt")).isZero();
        assertThat(read("app.yaml") + read("app-2.yaml")).contains("type: " + type, "- repeat:", "size: 1MiB");
        List<String> providers = type.equals("msg") ? List.of("tcp") : UNTAGGED;
        assertUsable("app.yaml", providers);
        assertUsable("app-2.yaml", providers);
    }

    @Test
    void twoRanksOfOpenMpi() throws Exception {
        Programs.require("mpicc.openmpi");
        compile("mpicc.openmpi", source("two-ranks.c"));

        assertRanksUsable(record("mpirun.openmpi --allow-run-as-root --host localhost:2 --oversubscribe --bind-to none"
                + " --mca oob_tcp_if_include lo --mca pml cm --mca mtl ofi --mca btl self --mca osc pt2pt"
                + " --mca mtl_ofi_provider_include 'tcp;ofi_rxm' -np 2 ./two-ranks"));
    }

    @Test
    void twoRanksOfMpich() throws Exception {
        Optional<Path> mpich = Splitter.on(File.pathSeparator)
                .splitToStream(System.getenv().getOrDefault("EPSIM_LIBFABRIC", ""))
                .map(place -> Path.of(place).resolveSibling("mpich-5.0.2").toAbsolutePath())
                .filter(Files::isDirectory)
                .findFirst();
        assumeTrue(mpich.isPresent(), "there is no mpich-5.0.2 beside EPSIM_LIBFABRIC");
        String lib = mpich.get() + "/lib";
        compile("cc", source("two-ranks.c"), "-I" + mpich.get() + "/include", "-L" + lib, "-Wl,-rpath," + lib, "-lmpi");

        assertRanksUsable(
                record("FI_PROVIDER=tcp MPIR_CVAR_CH4_NETMOD=ofi MPIR_CVAR_NOLOCAL=1 '" + mpich.get()
                        + "/bin/mpiexec' -launcher fork -iface lo -hosts 127.0.0.1 -np 2 ./two-ranks"),
                "-Wl,-rpath," + lib);
    }

    private void assertRanksUsable(Ran ran, String... linking) throws Exception {
        assertThat(ran.status()).as(read("printed.txt")).isZero();
        assertThat(read("printed.txt")).contains("rank 0 has the sum 1", "rank 1 has the sum 1");
        assertThat(read("app.1.yaml")).contains("- peek:", "- cancel:", "inject: true", "size: 256KiB");
        assertUsable("app.0.yaml", PROVIDERS, linking);
        assertUsable("app.1.yaml", PROVIDERS, linking);
    }

    private void assertUsable(String file, List<String> providers, String... linking) throws Exception {
        String text = read(file);
        assertThat(text.lines().count()).as(text).isLessThanOrEqualTo(150);
        assertThat(text).doesNotContain("Not modelled").contains("- close: dom");
        for (String provider : providers) {
            Ran ran = sweep(file, 5, "--provider", provider, "--allow", "known");
            assertThat(ran.status()).as(text + ran.out() + ran.err()).isZero();
            assertThat(ran.out()).doesNotContain("misuse");
        }
        Programs.run(List.of(exported(file, linking), "1", "100"), folder.resolve("export.txt"));
    }
}
