package epsim.models.internal.catalogue;

import epsim.core.Frame;
import epsim.core.Upstream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Reads the {@link Upstream} annotations of a provider's class and of every model class that it leads to. */
public final class ModelledFunctions {
    public static final String ANNOTATION = Type.getDescriptor(Upstream.class);

    private static final int CLASS_CONSTANT = 7;
    private static final String SHARED_MODELS = "epsim/models/";

    private final ClassLoader loader;
    private final String ownPackages;

    /** By class: the file that its annotation gives, or empty. */
    private final Map<String, String> files = new HashMap<>();

    /** By class: its functions, with a file only where the method gives one. */
    private final Map<String, List<Frame>> functions = new HashMap<>();

    private ModelledFunctions(Class<?> provider) {
        loader = provider.getClassLoader();
        // A user's model may spread over sibling packages, so the first two parts of the name mark it: com/example/.
        ownPackages = Type.getInternalName(provider).replaceFirst("^((?:[^/]+/){0,2}).*", "$1");
    }

    /** In order of file and name. It reads class files, and so loads none and misses none that a run never uses. */
    public static List<Frame> of(Class<?> provider) {
        ModelledFunctions scan = new ModelledFunctions(provider);
        Deque<String> pending = new ArrayDeque<>(List.of(Type.getInternalName(provider)));
        while (!pending.isEmpty()) {
            String name = pending.pop();
            if (scan.files.putIfAbsent(name, "") == null) {
                pending.addAll(scan.read(name));
            }
        }
        return scan.functions.entrySet().stream()
                .flatMap(owner -> owner.getValue().stream()
                        .map(frame -> frame.file().isEmpty()
                                ? new Frame(frame.function(), scan.fileOf(owner.getKey()))
                                : frame))
                .distinct()
                .sorted(Comparator.comparing(Frame::file).thenComparing(Frame::function))
                .toList();
    }

    /** Hands over an annotation's function and file once it has been read. */
    static AnnotationVisitor reader(Consumer<Frame> then) {
        return new AnnotationVisitor(Opcodes.ASM9) {
            private final Map<String, String> values = new HashMap<>();

            @Override
            public void visit(String name, Object value) {
                values.put(name, value.toString());
            }

            @Override
            public void visitEnd() {
                then.accept(new Frame(values.getOrDefault("value", ""), values.getOrDefault("file", "")));
            }
        };
    }

    private String fileOf(String owner) {
        String file = files.getOrDefault(owner, "");
        int nested = owner.lastIndexOf('$');
        return file.isEmpty() && nested > 0 ? fileOf(owner.substring(0, nested)) : file;
    }

    /** Notes the class's annotations, and returns the model classes that it names. */
    private List<String> read(String name) {
        try (InputStream bytes = loader.getResourceAsStream(name + ".class")) {
            if (bytes == null) {
                return List.of();
            }
            ClassReader reader = new ClassReader(bytes);
            reader.accept(new Annotations(name), ClassReader.SKIP_CODE);
            char[] buffer = new char[reader.getMaxStringLength()];
            return IntStream.range(1, reader.getItemCount())
                    .map(reader::getItem)
                    .filter(offset -> offset > 0 && reader.readByte(offset - 1) == CLASS_CONSTANT)
                    .mapToObj(offset -> reader.readUTF8(offset, buffer))
                    .filter(other -> !other.startsWith("java/"))
                    .filter(other -> other.startsWith(SHARED_MODELS) || other.startsWith(ownPackages))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private final class Annotations extends ClassVisitor {
        private final String owner;

        Annotations(String owner) {
            super(Opcodes.ASM9);
            this.owner = owner;
        }

        @Override
        public @Nullable AnnotationVisitor visitAnnotation(String descriptor, boolean visible) {
            return descriptor.equals(ANNOTATION) ? reader(frame -> files.put(owner, frame.file())) : null;
        }

        @Override
        public MethodVisitor visitMethod(int access, String name, String type, String signature, String[] exceptions) {
            return new MethodVisitor(Opcodes.ASM9) {
                @Override
                public @Nullable AnnotationVisitor visitAnnotation(String descriptor, boolean visible) {
                    return descriptor.equals(ANNOTATION) ? reader(Annotations.this::add) : null;
                }
            };
        }

        private void add(Frame frame) {
            if (!frame.function().isEmpty()) {
                functions.computeIfAbsent(owner, unused -> new ArrayList<>()).add(frame);
            }
        }
    }
}
