package epsim.core.internal.trace;

import epsim.core.Cell;
import epsim.core.Frame;
import epsim.core.Heap;
import epsim.core.Lists;
import epsim.core.Loop;
import epsim.core.Pointer;
import epsim.core.Upstream;
import java.lang.StackWalker.StackFrame;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Turns the running Java stack into upstream's frames. */
public final class UpstreamStacks {

    private static final StackWalker WALKER = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

    /** A class's methods by name. Overloads are rare, and only they need the costly descriptor. */
    private static final ClassValue<Map<String, List<Overload>>> METHODS = new ClassValue<>() {
        @Override
        protected Map<String, List<Overload>> computeValue(Class<?> type) {
            Map<String, List<Overload>> methods = new TreeMap<>();
            for (Method method : type.getDeclaredMethods()) {
                String descriptor = MethodType.methodType(method.getReturnType(), method.getParameterTypes())
                        .toMethodDescriptorString();
                methods.computeIfAbsent(method.getName(), name -> new ArrayList<>())
                        .add(new Overload(descriptor, frameOf(method)));
            }
            methods.values()
                    .removeIf(overloads ->
                            overloads.stream().allMatch(each -> each.frame().isEmpty()));
            return methods;
        }
    };

    private record Overload(String descriptor, Optional<Frame> frame) {}

    /** The frame at which the stack of a thread or an event ends. */
    public static final class Bottom {
        private Bottom() {}

        public static void run(Runnable body) {
            body.run();
        }
    }

    private UpstreamStacks() {}

    /** The upstream function that a method models, if it names one. */
    public static Optional<Frame> frameOf(Method method) {
        Upstream upstream = method.getAnnotation(Upstream.class);
        if (upstream == null || method.isBridge()) {
            return Optional.empty();
        }
        String file = upstream.file();
        for (Class<?> type = method.getDeclaringClass();
                file.isEmpty() && type != null;
                type = type.getEnclosingClass()) {
            Upstream outer = type.getAnnotation(Upstream.class);
            file = outer == null ? "" : outer.file();
        }
        return Optional.of(new Frame(upstream.value().isEmpty() ? method.getName() : upstream.value(), file));
    }

    /** The stack of the running thread or event, innermost first. */
    public static List<Frame> current() {
        List<StackFrame> frames = javaFrames();
        List<Frame> upstream = upstreamFrames(frames);
        return upstream.isEmpty()
                ? frames.stream()
                        .filter(UpstreamStacks::isUsersCode)
                        .map(UpstreamStacks::javaFrame)
                        .toList()
                : upstream;
    }

    public static boolean hasUpstreamFrames() {
        return !upstreamFrames(javaFrames()).isEmpty();
    }

    private static List<StackFrame> javaFrames() {
        return WALKER.walk(frames -> frames.takeWhile(frame -> frame.getDeclaringClass() != Bottom.class)
                .toList());
    }

    private static List<Frame> upstreamFrames(List<StackFrame> frames) {
        List<Frame> upstream = new ArrayList<>();
        for (StackFrame frame : frames) {
            if (isJdk(frame.getDeclaringClass())) {
                continue;
            }
            Map<String, List<Overload>> methods = METHODS.get(frame.getDeclaringClass());
            List<Overload> overloads =
                    methods.isEmpty() ? List.of() : methods.getOrDefault(frame.getMethodName(), List.of());
            for (Overload overload : overloads) {
                if (overloads.size() == 1 || overload.descriptor().equals(frame.getDescriptor())) {
                    overload.frame().ifPresent(upstream::add);
                }
            }
        }
        return upstream;
    }

    /** epsim's own line numbers change from release to release, and would tell a user nothing. */
    private static boolean isUsersCode(StackFrame frame) {
        Class<?> type = frame.getDeclaringClass();
        boolean isApi = type == Pointer.class
                || type == Heap.class
                || type == Lists.class
                || type == Loop.class
                || type == Cell.class;
        boolean isInternal =
                type.getName().startsWith("epsim.") && type.getName().contains(".internal.");
        return !isApi && !isInternal && !isJdk(type);
    }

    private static boolean isJdk(Class<?> type) {
        return type.getClassLoader() == null;
    }

    private static Frame javaFrame(StackFrame frame) {
        String type = frame.getClassName().substring(frame.getClassName().lastIndexOf('.') + 1);
        String method = frame.getMethodName().replaceFirst("^lambda\\$(.*)\\$\\d+$", "$1");
        return new Frame(type + "." + method, frame.getFileName() + ":" + frame.getLineNumber());
    }
}
