package epsim.explore.internal.coverage;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import epsim.models.internal.catalogue.ModelledFunctions;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Makes each {@link Upstream} method mark its entry, so that models need no calls for it. The runnable jar names this
 * class as its {@code Launcher-Agent-Class}.
 */
public final class CoverageAgent implements ClassFileTransformer {
    private static @Nullable Instrumentation instrumentation;

    private CoverageAgent() {}

    /** The JVM calls this before {@code main}. Nothing is changed yet, so commands that do not sweep start fast. */
    public static synchronized void agentmain(String arguments, Instrumentation given) {
        instrumentation = given;
    }

    /** Marks the models that are loaded from now on, if the JVM was started with the agent. */
    public static synchronized void start() {
        if (instrumentation != null) {
            instrumentation.addTransformer(new CoverageAgent());
            instrumentation = null;
            EnteredFunctions.startMeasuring();
        }
    }

    @Override
    public byte @Nullable [] transform(
            @Nullable ClassLoader loader, String name, Class<?> redefined, ProtectionDomain domain, byte[] bytes) {
        return loader != null && new String(bytes, ISO_8859_1).contains(ModelledFunctions.ANNOTATION)
                ? marked(bytes)
                : null;
    }

    static byte[] marked(byte[] classFile) {
        ClassReader reader = new ClassReader(classFile);
        ClassWriter writer = new ClassWriter(reader, 0);
        reader.accept(
                new ClassVisitor(Opcodes.ASM9, writer) {
                    @Override
                    public MethodVisitor visitMethod(
                            int access, String name, String type, String signature, String[] exceptions) {
                        return new Marker(super.visitMethod(access, name, type, signature, exceptions));
                    }
                },
                0);
        return writer.toByteArray();
    }

    private static final class Marker extends MethodVisitor {
        private String function = "";

        Marker(MethodVisitor next) {
            super(Opcodes.ASM9, next);
        }

        @Override
        public AnnotationVisitor visitAnnotation(String descriptor, boolean visible) {
            return new AnnotationVisitor(Opcodes.ASM9, super.visitAnnotation(descriptor, visible)) {
                @Override
                public void visit(String name, Object value) {
                    if (descriptor.equals(ModelledFunctions.ANNOTATION) && "value".equals(name)) {
                        function = value.toString();
                    }
                    super.visit(name, value);
                }
            };
        }

        @Override
        public void visitCode() {
            super.visitCode();
            if (!function.isEmpty()) {
                visitIntInsn(Opcodes.SIPUSH, EnteredFunctions.numberOf(function));
                visitMethodInsn(
                        Opcodes.INVOKESTATIC, Type.getInternalName(EnteredFunctions.class), "enter", "(I)V", false);
            }
        }

        @Override
        public void visitMaxs(int stack, int locals) {
            super.visitMaxs(Math.max(stack, 1), locals);
        }
    }
}
