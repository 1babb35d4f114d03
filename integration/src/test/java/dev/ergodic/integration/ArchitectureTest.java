package dev.ergodic.integration;

import static com.tngtech.archunit.base.DescribedPredicate.alwaysTrue;
import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.domain.properties.HasModifiers;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.ergodic.core.chain.ChainEnd;
import dev.ergodic.core.chain.Metric;
import dev.ergodic.core.chain.MetricLearner;
import dev.ergodic.core.chain.Point;
import dev.ergodic.core.chain.Stats;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Guards the directions in which modules and packages depend on one another, and what the public API shows. */
class ArchitectureTest {
    private static final JavaClasses LIBRARY = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.ergodic");

    /** Internal types that public ones must hand to another of our packages. No module exports them. */
    private static final List<String> HANDLES = List.of("dev.ergodic.model.internal.expr.Node");

    @Test
    void modulesDependDownwardsOnly() {
        var modules = layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("diagnostics")
                .definedBy("dev.ergodic.diagnostics..")
                .layer("core")
                .definedBy("dev.ergodic.core..")
                .whereLayer("diagnostics")
                .mayNotAccessAnyLayer()
                .whereLayer("core")
                .mayOnlyAccessLayers("diagnostics");
        for (String module : List.of("samplers", "targets", "model", "io")) {
            modules = modules.layer(module)
                    .definedBy("dev.ergodic." + module + "..")
                    .whereLayer(module)
                    .mayOnlyAccessLayers("core", "diagnostics");
        }
        modules.check(LIBRARY);
    }

    @ParameterizedTest
    @ValueSource(strings = {"samplers", "model", "io"})
    void internalPackagesStayInTheirModule(String module) {
        forbid("dev.ergodic." + module + ".internal..", "dev.ergodic." + module + "..");
    }

    @Test
    void coreSharesItsInternalPackageButNoneBelowIt() {
        forbid("dev.ergodic.core.internal.*..", "dev.ergodic.core..");
    }

    @Test
    void familiesOfSamplersFormNoCycle() {
        slices().matching("dev.ergodic.samplers.(*)..")
                .should()
                .beFreeOfCycles()
                .ignoreDependency(alwaysTrue(), resideInAPackage("..internal.."))
                .check(LIBRARY);
    }

    @Test
    void chainsKnowNothingOfCheckpointFiles() {
        forbid("dev.ergodic.core.internal.checkpoint", "dev.ergodic.core", "dev.ergodic.core.internal..");
    }

    @Test
    void onlyTheWayInKnowsTheRunnersMachinery() {
        forbid("dev.ergodic.core.internal.run", "dev.ergodic.core", "dev.ergodic.core.internal.run");
    }

    /** Results and observers show these values of a chain. How chains run is nothing to the runner. */
    @Test
    void theRunnerKnowsOnlyTheValuesOfChains() {
        noClasses()
                .that()
                .resideInAnyPackage("dev.ergodic.core", "dev.ergodic.core.internal.*..")
                .should()
                .dependOnClassesThat(resideInAPackage("dev.ergodic.core.chain")
                        .and(not(belongToAnyOf(
                                ChainEnd.class, Metric.class, MetricLearner.class, Point.class, Stats.class))))
                .check(LIBRARY);
    }

    @Test
    void theCompilerKnowsNothingOfDistributionsOrConstraints() {
        forbid("..model.internal.family", "dev.ergodic.model", "..model.internal.family");
        forbid("..model.internal.constraint", "dev.ergodic.model", "..internal.family", "..internal.constraint");
    }

    @Test
    void chartsKnowNothingOfFilesOrReports() {
        forbid("dev.ergodic.io", "dev.ergodic.io");
    }

    @Test
    void publicSignaturesShowNeitherEjmlNorAnyOtherImplementation() {
        List<String> leaks = new ArrayList<>();
        for (JavaClass type : api()) {
            Stream.concat(type.getInterfaces().stream(), type.getSuperclass().stream())
                    .flatMap(parent -> parent.getAllInvolvedRawTypes().stream())
                    .filter(shown -> isVisible(shown) && !mayBeShown(shown))
                    .forEach(shown -> leaks.add(type.getName() + " extends " + shown.getName()));
            for (JavaMember member : type.getMembers()) {
                if (isVisible(member) && !member.getModifiers().contains(JavaModifier.SYNTHETIC)) {
                    member.getAllInvolvedRawTypes().stream()
                            .filter(shown -> !mayBeShown(shown))
                            .forEach(shown -> leaks.add(member.getFullName() + " shows " + shown.getName()));
                }
            }
        }
        assertThat(leaks).isEmpty();
    }

    @Test
    void publicNamesAreUniqueAcrossModules() {
        assertThat(api().stream().filter(JavaClass::isTopLevelClass).map(JavaClass::getSimpleName))
                .contains("Nuts", "Model", "Ess", "Targets", "Plots")
                .doesNotHaveDuplicates();
    }

    private static void forbid(String used, String... exceptTo) {
        noClasses()
                .that()
                .resideOutsideOfPackages(exceptTo)
                .should()
                .dependOnClassesThat()
                .resideInAPackage(used)
                .check(LIBRARY);
    }

    private static List<JavaClass> api() {
        return LIBRARY.stream().filter(ArchitectureTest::isApi).toList();
    }

    private static boolean isApi(JavaClass type) {
        return isVisible(type)
                && !type.getPackageName().contains(".internal")
                && type.getEnclosingClass().map(ArchitectureTest::isApi).orElse(true);
    }

    private static boolean isVisible(HasModifiers element) {
        return element.getModifiers().contains(JavaModifier.PUBLIC)
                || element.getModifiers().contains(JavaModifier.PROTECTED);
    }

    private static boolean mayBeShown(JavaClass type) {
        String name = type.getName();
        return type.isPrimitive()
                || name.startsWith("java.")
                || name.startsWith("org.apache.commons.rng.")
                || name.startsWith("org.apache.commons.statistics.distribution.")
                || HANDLES.contains(name)
                || (name.startsWith("dev.ergodic.") && isApi(type));
    }
}
