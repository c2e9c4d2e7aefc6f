package epsim.cli;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import epsim.core.Program;
import epsim.core.TrapHandler;
import epsim.models.Model;
import epsim.models.Peer;
import epsim.models.Provider;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The public Java API, as one line for each thing that a user's code can depend on. */
final class JavaSurface {
    private static final Set<Class<?>> IMPLEMENTED_BY_USERS =
            Set.of(Program.class, TrapHandler.class, Provider.class, Model.class, Peer.class);
    private static final Set<String> IMPLICIT = Set.of("equals", "hashCode", "toString", "values", "valueOf");

    private JavaSurface() {}

    static Stream<String> lines() {
        return new ClassFileImporter()
                        .withImportOption(new ImportOption.DoNotIncludeTests())
                        .withImportOption(location -> !location.contains("/internal/"))
                        .importPackages("epsim")
                        .stream()
                        .<Class<?>>map(JavaClass::reflect)
                        .filter(type -> Modifier.isPublic(type.getModifiers()))
                        .flatMap(type -> linesOf(type).map(line -> (type.getName() + ": " + line).replace('$', '.')));
    }

    private static Stream<String> linesOf(Class<?> type) {
        Stream<String> members = Stream.<Member[]>of(
                        type.getDeclaredFields(), type.getDeclaredConstructors(), type.getDeclaredMethods())
                .flatMap(Arrays::stream)
                .filter(member -> (member.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0)
                .filter(member -> !member.isSynthetic() && !IMPLICIT.contains(member.getName()))
                .map(JavaSurface::describe);
        Stream<String> supertypes =
                Arrays.stream(type.getGenericInterfaces()).map(supertype -> "is " + name(supertype));
        return Stream.of(Stream.of(kind(type)), supertypes, members).flatMap(lines -> lines);
    }

    /** A new abstract method breaks whoever implements the interface, so they are all in one line, which it changes. */
    private static String kind(Class<?> type) {
        if (!type.isInterface()) {
            return Modifier.isFinal(type.getModifiers()) ? "class" : "extensible class";
        }
        if (!IMPLEMENTED_BY_USERS.contains(type) && !type.getPackageName().equals("epsim.models.fabric")) {
            return "interface";
        }
        return Arrays.stream(type.getMethods())
                .filter(method -> Modifier.isAbstract(method.getModifiers()))
                .map(Method::getName)
                .sorted()
                .collect(Collectors.joining(" ", "interface that needs {", "}"));
    }

    private static String describe(Member member) {
        String scope = Modifier.isStatic(member.getModifiers()) ? "static " : "";
        if (member instanceof Field field) {
            return scope + field.getName() + " " + name(field.getGenericType());
        }
        String parameters = Arrays.stream(((Executable) member).getGenericParameterTypes())
                .map(JavaSurface::name)
                .collect(Collectors.joining(", ", "(", ")"));
        return member instanceof Constructor
                ? "new" + parameters
                : scope + member.getName() + parameters + " " + name(((Method) member).getGenericReturnType());
    }

    private static String name(Type type) {
        return type.getTypeName().replaceAll("\\b([a-z]+\\.)+", "");
    }
}
