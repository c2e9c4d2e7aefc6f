package epsim.core.internal.fiber;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import org.jspecify.annotations.Nullable;

/** Fibers on {@code jdk.internal.vm.Continuation}. The handles are constants, so the JIT compiles them to plain calls. */
final class Continuations implements Fibers {
    private static final @Nullable Handles HANDLES = Handles.find();
    static final boolean AVAILABLE = HANDLES != null;

    private final CallersMonitors monitors = new CallersMonitors();
    private @Nullable Fiber next;

    private record Stack(Object continuation) implements Fiber {}

    private record Handles(MethodHandle create, MethodHandle run, MethodHandle suspend) {
        /** Null before JDK 21, and when the JVM was started without the export. */
        static @Nullable Handles find() {
            try {
                Class<?> continuation = Class.forName("jdk.internal.vm.Continuation");
                Class<?> scopeType = Class.forName("jdk.internal.vm.ContinuationScope");
                Object scope = scopeType.getConstructor(String.class).newInstance("epsim");
                MethodHandles.Lookup lookup = MethodHandles.lookup();
                return new Handles(
                        lookup.findConstructor(
                                        continuation, MethodType.methodType(void.class, scopeType, Runnable.class))
                                .bindTo(scope)
                                .asType(MethodType.methodType(Object.class, Runnable.class)),
                        lookup.findVirtual(continuation, "run", MethodType.methodType(void.class))
                                .asType(MethodType.methodType(void.class, Object.class)),
                        lookup.findStatic(continuation, "yield", MethodType.methodType(boolean.class, scopeType))
                                .bindTo(scope)
                                .asType(MethodType.methodType(void.class)));
            } catch (ReflectiveOperationException | UnsupportedOperationException | LinkageError unavailable) {
                return null;
            }
        }
    }

    @Override
    public Fiber create(Body body) {
        Runnable task = () -> next = body.run();
        try {
            return new Stack((Object) requireNonNull(HANDLES).create().invokeExact(task));
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    @Override
    public void enter(Fiber fiber) {
        monitors.secure();
        try {
            for (Fiber running = fiber; running != null; running = next) {
                requireNonNull(HANDLES).run().invokeExact(((Stack) running).continuation());
            }
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    @Override
    public void transfer(Fiber from, @Nullable Fiber to) {
        next = to;
        try {
            requireNonNull(HANDLES).suspend().invokeExact();
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    @Override
    public boolean needsUnwinding() {
        return false;
    }

    private static RuntimeException unchecked(Throwable thrown) {
        Throwables.throwIfUnchecked(thrown);
        return new IllegalStateException(thrown);
    }
}
