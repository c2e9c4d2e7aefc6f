package epsim.cli;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.equivalentTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.codeUnits;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noMethods;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaCodeUnit;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.lang.conditions.ArchConditions;
import epsim.core.Simulator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The arrows between the modules, and the rules that keep a run a pure function of its seed. */
class ArchitectureTest {
    private static final JavaClasses EPSIM = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("epsim");

    /** Each module's package, and those that it may use. Nothing may use the two fronts. */
    private static final Map<String, List<String>> MODULES = Map.of(
            "core", List.of(),
            "formats", List.of(),
            "models", List.of("core", "formats"),
            "reports", List.of("core", "formats"),
            "scenarios", List.of("core", "formats", "models"),
            "triage", List.of("core", "formats", "models", "reports"),
            "explore", List.of("core", "formats", "models", "reports", "scenarios"),
            "upstream", List.of("core", "formats", "models", "reports", "scenarios", "explore", "triage"),
            "jqwik", List.of("core", "formats", "models", "reports", "scenarios", "explore"),
            "cli", List.of("core", "formats", "models", "reports", "scenarios", "explore", "triage", "upstream"));

    private static final DescribedPredicate<JavaClass> MODELS = resideInAnyPackage(
                    "epsim.models..", "epsim.scenarios.internal.interpreter..", "epsim.core.internal.memory.glibc..")
            .and(DescribedPredicate.not(resideInAPackage("epsim.models.internal.catalogue..")));

    private static final DescribedPredicate<JavaClass> IN_A_RUN = MODELS.or(resideInAPackage("epsim.core..")
            .and(resideOutsideOfPackages("epsim.core.internal.fiber..", "epsim.core.internal.prove..")));

    @Test
    void modulesDependOnlyDownwards() {
        MODULES.forEach((module, below) -> classes()
                .that()
                .resideInAPackage("epsim." + module + "..")
                .should()
                .onlyDependOnClassesThat(resideOutsideOfPackage("epsim..")
                        .or(resideInAnyPackage(Stream.concat(Stream.of(module), below.stream())
                                .map(name -> "epsim." + name + "..")
                                .toArray(String[]::new))))
                .check(EPSIM));
    }

    @Test
    void bundledModelsUseOnlyWhatAUsersModelCan() {
        noClasses()
                .that()
                .resideInAPackage("epsim.models..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("epsim.core.internal..")
                .check(EPSIM);
    }

    @Test
    void rxmNamesTcpOnlyToChooseItsCore() {
        noClasses()
                .that()
                .resideInAPackage("..libfabric.rxm..")
                .and()
                .doNotHaveSimpleName("RxmProvider")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("..libfabric.tcp..")
                .because("rxm calls its core through CoreProvider, so that another core can be put under it")
                .check(EPSIM);
    }

    @Test
    void noPublicSignatureNamesAnInternalType() {
        codeUnits()
                .that()
                .arePublic()
                .and()
                .areDeclaredInClassesThat()
                .arePublic()
                .and()
                .areDeclaredInClassesThat()
                .resideOutsideOfPackage("..internal..")
                .should(ArchConditions.be(describe(
                        "free of internal types",
                        (JavaCodeUnit unit) -> unit.getAllInvolvedRawTypes().stream()
                                .noneMatch(resideInAPackage("epsim..internal..")))))
                .check(EPSIM);
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching("epsim.(**)")
                .should()
                .beFreeOfCycles()
                // The public Simulator is a facade over the engine, which in turn implements the public interfaces.
                .ignoreDependency(equivalentTo(Simulator.class), resideInAPackage("epsim.core.internal.."))
                .check(EPSIM);
    }

    @Test
    void aRunSeesNoWallClockAndNoOtherRandomness() {
        noClasses()
                .that(IN_A_RUN)
                .should()
                .dependOnClassesThat()
                .haveNameMatching(
                        "java\\.(time\\.(Instant|Clock|Local.*)|util\\.(Date|UUID|.*Random.*)|lang\\.(System|Thread|ThreadLocal))")
                .because("Sim has a clock and Sim.choose")
                .check(withoutArrayCopies());
    }

    /** {@code System.arraycopy} is the one harmless use of {@code System}. */
    private static JavaClasses withoutArrayCopies() {
        return EPSIM.that(describe("use more of System than arraycopy", type -> {
            List<String> uses = type.getAccessesFromSelf().stream()
                    .filter(access -> access.getTargetOwner().isEquivalentTo(System.class))
                    .map(JavaAccess::getName)
                    .distinct()
                    .toList();
            return !uses.equals(List.of("arraycopy"));
        }));
    }

    @Test
    void aRunIteratesOverNothingUnordered() {
        noClasses()
                .that(IN_A_RUN.and(describe("make a hash table", ArchitectureTest::makesHashTable)))
                .should()
                .accessTargetWhere(describe(
                        "a map or a set is iterated",
                        (JavaAccess<?> access) ->
                                access.getTargetOwner().getName().matches("java\\.util\\.(Identity)?(Hash)?(Map|Set)")
                                        && access.getName().matches("keySet|values|entrySet|forEach|iterator|stream")))
                .because("the order of a hash table can depend on identity hashes: use LinkedHashMap or TreeMap")
                .check(EPSIM);
    }

    private static boolean makesHashTable(JavaClass type) {
        return type.getConstructorCallsFromSelf().stream()
                .anyMatch(call -> call.getTargetOwner().getName().matches("java\\.util\\.(Identity)?Hash(Map|Set)"));
    }

    @Test
    void aRunHasNoMutableStatic() {
        fields().that()
                .areStatic()
                .and()
                .areDeclaredInClassesThat(IN_A_RUN)
                .should()
                .beFinal()
                .check(EPSIM);
    }

    @Test
    void aModelHoldsNoMonitorAndHasNoFinally() {
        noMethods()
                .that()
                .areDeclaredInClassesThat(MODELS)
                .should()
                .haveModifier(JavaModifier.SYNCHRONIZED)
                .check(EPSIM);
        codeUnits()
                .that()
                .areDeclaredInClassesThat(MODELS)
                .and()
                .doNotHaveModifier(JavaModifier.SYNTHETIC)
                .and()
                .doNotHaveName("<clinit>")
                .should(ArchConditions.be(describe(
                        "free of finally",
                        (JavaCodeUnit unit) -> unit.getTryCatchBlocks().stream()
                                .noneMatch(block -> block.getCaughtThrowables().isEmpty()))))
                .because("a run can end anywhere, and an abandoned continuation runs no finally block")
                .check(EPSIM);
    }
}
