package epsim.scenarios.internal.interpreter.actions;

import epsim.models.fabric.Fabric;
import epsim.models.fabric.Fid;
import epsim.models.fabric.MemoryRegion;
import epsim.models.fabric.Opened;
import epsim.models.internal.libfabric.api.Features;
import epsim.models.internal.libfabric.api.Fi;
import epsim.scenarios.internal.interpreter.contract.Identity;
import epsim.scenarios.internal.interpreter.names.Definition;
import epsim.scenarios.internal.interpreter.names.Reference;
import epsim.scenarios.internal.interpreter.names.Scope;
import epsim.scenarios.internal.interpreter.objects.Buffer;
import epsim.scenarios.internal.interpreter.objects.DomainHandle;
import epsim.scenarios.internal.interpreter.objects.EndpointHandle;
import epsim.scenarios.internal.interpreter.objects.MrHandle;
import epsim.scenarios.internal.interpreter.play.ScenarioThread;
import epsim.scenarios.internal.language.Keys;
import epsim.scenarios.internal.language.Step;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** The {@code mr} step. Like a portable application, it binds the region only if the provider asks for that. */
public final class RegisterAction implements OpenActions.InDomain {
    private final Reference memory;
    private final @Nullable Reference endpoints;
    private final boolean remote;

    public RegisterAction(Scope scope, Step step) {
        memory = scope.reference(step.get(Keys.REGISTERED));
        endpoints = scope.reference(step.find(Keys.REGION_ENDPOINT));
        remote = step.get(Keys.REMOTE);
    }

    @Override
    public int perform(ScenarioThread thread, Definition name, DomainHandle domain) {
        Buffer buffer = memory.await(thread, Buffer.class);
        EndpointHandle endpoint = endpoints == null ? null : endpoints.await(thread, EndpointHandle.class);
        if (buffer == null || (endpoints != null && endpoint == null)) {
            return name.skip(thread);
        }
        Identity identity = OpenActions.begin(thread, name, "fi_mr_reg");
        buffer.requireLive(thread, "fi_mr_reg");
        Opened<? extends Fid> opened = domain.control(
                thread,
                "fi_mr_reg",
                () -> remote
                        ? Fi.mrRegTarget(domain.domain, identity.fullName(), buffer.address, buffer.size)
                        : Fi.mrReg(domain.domain, identity.fullName(), buffer.address, buffer.size));
        if (!(opened instanceof Opened.Ok<? extends Fid> ok)) {
            return OpenActions.failed(thread, name, "fi_mr_reg", opened);
        }
        OptionalLong key = remote ? OptionalLong.of(((MemoryRegion) ok.object()).key()) : OptionalLong.empty();
        boolean binds = endpoint != null && Features.of(thread.run().fabric()).contains(Fabric.Feature.BOUND_REGIONS);
        MrHandle region = new MrHandle(identity, ok.object(), domain, buffer, key, binds ? endpoint : null);
        thread.run().objects().add(region);
        return OpenActions.defineOrClose(thread, name, region, region.bind(thread));
    }
}
