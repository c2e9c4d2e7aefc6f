package epsim.bench.internal.faults;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Finds the {@link Site}s of a class, and rewrites them. */
final class SiteVisitor extends ClassVisitor {
    private static final String FREES = "(Heap|Memtrack|BufPool)\\.free|Pool\\.release|Mpool\\.put";
    private static final String UNLINKS = "(Dlist|Lists)\\.remove(Init)?|(FidList|PollSet)\\.remove";
    private static final String LOCKS = "(OfiLock|Genlock|Mutex)\\.lock|UcpWorker\\.(csEnter|asyncBlock)";
    private static final String UNLOCKS = "(OfiLock|Genlock|Mutex)\\.unlock|UcpWorker\\.(csExit|asyncUnblock)";
    private static final String MAY_BE_NULL =
            "Heap\\.try\\w+|Memtrack\\.\\walloc|BufPool\\.alloc|Mpool\\.get|Slist\\.remove\\w+";

    private final ClassReader reader;
    private final ClassWriter writer;
    private final Predicate<Site> dropped;
    private final ToIntFunction<Site> number;
    private final List<Site> sites = new ArrayList<>();
    private final Multiset<String> methods = HashMultiset.create();

    private SiteVisitor(byte[] classFile, ClassWriter writer, Predicate<Site> dropped, ToIntFunction<Site> number) {
        super(Opcodes.ASM9, writer);
        this.reader = new ClassReader(classFile);
        this.writer = writer;
        this.dropped = dropped;
        this.number = number;
    }

    static List<Site> sitesOf(byte[] classFile) {
        return visited(classFile, site -> false, site -> -1).sites;
    }

    /** The class with a fault at this site. */
    static byte[] planted(byte[] classFile, Site fault) {
        return visited(classFile, fault::equals, site -> -1).writer.toByteArray();
    }

    /** The class with a call of {@link ReachedSites#mark} at each site, which it names by its place in the list. */
    static byte[] marked(byte[] classFile, List<Site> all) {
        return visited(classFile, site -> false, all::indexOf).writer.toByteArray();
    }

    private static SiteVisitor visited(byte[] classFile, Predicate<Site> dropped, ToIntFunction<Site> number) {
        SiteVisitor visitor = new SiteVisitor(classFile, new ClassWriter(ClassWriter.COMPUTE_MAXS), dropped, number);
        visitor.reader.accept(visitor, 0);
        return visitor;
    }

    @Override
    public MethodVisitor visitMethod(int access, String name, String type, String signature, String[] exceptions) {
        String base = name.replaceFirst("lambda\\$(\\w+)\\$\\d+", "$1");
        int earlier = methods.add(base, 1);
        return new Body(
                super.visitMethod(access, name, type, signature, exceptions),
                earlier == 0 ? base : base + "#" + (earlier + 1));
    }

    private final class Body extends MethodVisitor {
        private final String method;
        private final Multiset<Site.Kind> seen = HashMultiset.create();
        private int line;
        private boolean comparesResult;
        private @Nullable Site lockPair;
        private boolean locks;
        private boolean unlocks;

        Body(MethodVisitor next, String method) {
            super(Opcodes.ASM9, next);
            this.method = method;
        }

        @Override
        public void visitLineNumber(int number, Label start) {
            line = number;
            super.visitLineNumber(number, start);
        }

        @Override
        public void visitMethodInsn(int opcode, String owner, String name, String type, boolean isInterface) {
            String call = owner.substring(owner.lastIndexOf('/') + 1) + "." + name;
            comparesResult = call.matches(MAY_BE_NULL) && type.endsWith(")J");
            Site site = type.endsWith(")V") ? siteOfCall(call) : null;
            if (site != null && isDroppedAfterMarking(site)) {
                Type[] arguments = Type.getArgumentTypes(type);
                for (int index = arguments.length - 1; index >= 0; index--) {
                    super.visitInsn(arguments[index].getSize() == 2 ? Opcodes.POP2 : Opcodes.POP);
                }
                if (opcode != Opcodes.INVOKESTATIC) {
                    super.visitInsn(Opcodes.POP);
                }
            } else {
                super.visitMethodInsn(opcode, owner, name, type, isInterface);
            }
        }

        @Override
        public void visitInsn(int opcode) {
            super.visitInsn(opcode);
            if (opcode == Opcodes.LCMP && comparesResult && isDroppedAfterMarking(add(Site.Kind.NULL_CHECK))) {
                super.visitInsn(Opcodes.POP);
                super.visitInsn(Opcodes.ICONST_1);
            }
            comparesResult &= opcode == Opcodes.LCONST_0;
        }

        @Override
        public void visitEnd() {
            if (locks != unlocks) {
                sites.remove(lockPair);
            }
            super.visitEnd();
        }

        private @Nullable Site siteOfCall(String call) {
            if (call.matches(LOCKS) || call.matches(UNLOCKS)) {
                locks |= call.matches(LOCKS);
                unlocks |= call.matches(UNLOCKS);
                if (lockPair == null) {
                    lockPair = add(Site.Kind.LOCK_PAIR);
                }
                return lockPair;
            }
            return call.matches(FREES) ? add(Site.Kind.FREE) : call.matches(UNLINKS) ? add(Site.Kind.UNLINK) : null;
        }

        private Site add(Site.Kind kind) {
            Site site = new Site(reader.getClassName(), method, kind, seen.add(kind, 1) + 1, line);
            sites.add(site);
            return site;
        }

        private boolean isDroppedAfterMarking(Site site) {
            int index = number.applyAsInt(site);
            if (index >= 0) {
                super.visitLdcInsn(index);
                super.visitMethodInsn(
                        Opcodes.INVOKESTATIC, Type.getInternalName(ReachedSites.class), "mark", "(I)V", false);
            }
            return dropped.test(site);
        }
    }
}
