package io.duetime.project;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.type;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import io.duetime.Duetime;
import java.nio.charset.Charset;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.TimeZone;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArchitectureTest {
    private static final String[] CORE = {"io.duetime", "io.duetime.internal.."};
    private static final String SHARED_WITH_THE_SERVER =
            "io\\.duetime\\.(dashboard\\..*|spring\\.internal\\.(settings|setup|monitoring))";
    private static final JavaClasses PUBLISHED = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("io.duetime");

    @Test
    void modulesDependOnlyOnThoseBelowThem() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .ensureAllClassesAreContainedInArchitecture()
                .layer("server")
                .definedBy("io.duetime.server..")
                .layer("dashboard")
                .definedBy("io.duetime.dashboard..")
                .layer("delayqueue")
                .definedBy("io.duetime.delayqueue..")
                .layer("jdbc")
                .definedBy("io.duetime.jdbc..")
                .layer("starter")
                .definedBy("io.duetime.spring..")
                .layer("monitor")
                .definedBy("io.duetime.monitor..")
                .layer("test")
                .definedBy("io.duetime.test..")
                .layer("core")
                .definedBy(CORE)
                .whereLayer("server")
                .mayOnlyAccessLayers("dashboard", "starter", "monitor", "core")
                .whereLayer("dashboard")
                .mayOnlyAccessLayers("core")
                .whereLayer("delayqueue")
                .mayOnlyAccessLayers("starter", "core")
                .whereLayer("jdbc")
                .mayOnlyAccessLayers("monitor", "core")
                .whereLayer("starter")
                .mayOnlyAccessLayers("monitor", "core")
                .whereLayer("monitor")
                .mayOnlyAccessLayers("core")
                .whereLayer("test")
                .mayOnlyAccessLayers("core")
                .whereLayer("core")
                .mayNotAccessAnyLayer()
                .check(PUBLISHED);
    }

    /** The server is a program with no API. It shares the dashboard's routes and the starter's settings, but not the core's insides. */
    @Test
    void internalPackagesStayInsideTheirModule() {
        assertThat(PUBLISHED.stream().flatMap(origin -> origin.getDirectDependenciesFromSelf().stream()))
                .filteredOn(use -> isInternal(use.getTargetClass()))
                .filteredOn(use -> !isPort(use.getOriginClass(), use.getTargetClass()))
                .isNotEmpty()
                .filteredOn(use -> !(moduleOf(use.getOriginClass()).equals("io.duetime.server")
                        && use.getTargetClass().getPackageName().matches(SHARED_WITH_THE_SERVER)))
                .allMatch(use -> moduleOf(use.getOriginClass()).equals(moduleOf(use.getTargetClass())));
    }

    @Test
    void theApiShowsNoInternalTypeAndNoRecord() {
        List<JavaClass> api = PUBLISHED.stream().filter(ArchitectureTest::isApi).toList();
        assertThat(api).isNotEmpty().noneMatch(JavaClass::isRecord);
        assertThat(api.stream().flatMap(owner -> owner.getMembers().stream()))
                .filteredOn(member -> member.getModifiers().contains(JavaModifier.PUBLIC))
                .allMatch(member -> member.getAllInvolvedRawTypes().stream().noneMatch(ArchitectureTest::isInternal));
    }

    /** The one way back is from the entry point to the builder behind it. */
    @Test
    void packagesFormNoCycle() {
        slices().matching("io.(**)")
                .should()
                .beFreeOfCycles()
                .ignoreDependency(type(Duetime.class), resideInAPackage("io.duetime.internal"))
                .check(PUBLISHED);
    }

    @Test
    void inTheCoreOnlyTheStoreUsesRedisson() {
        noClasses()
                .that()
                .resideInAnyPackage(CORE)
                .and()
                .resideOutsideOfPackage("io.duetime.internal.store..")
                .and()
                .haveNameNotMatching(".*\\.Duetime(Builder)?")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.redisson..")
                .check(PUBLISHED);
    }

    @Test
    void theCoreAndTheMonitorKnowNoSpring() {
        noClasses()
                .that()
                .resideInAnyPackage(CORE)
                .or()
                .resideInAPackage("io.duetime.monitor..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.springframework..")
                .check(PUBLISHED);
    }

    @ParameterizedTest
    @ValueSource(strings = {"io.duetime.internal.worker", "io.duetime.internal.recurring", "io.duetime.internal.queue"})
    void noDecisionRestsOnTheLocalClockOrZone(String place) {
        noClasses()
                .that()
                .resideInAPackage(place)
                .should()
                .callMethod(Instant.class, "now")
                .orShould()
                .callMethod(System.class, "currentTimeMillis")
                .orShould()
                .callMethod(ZoneId.class, "systemDefault")
                .check(PUBLISHED);
    }

    /** Error Prone finds the calls that use such a default unasked, but not those that ask for it. */
    @Test
    void nothingAsksForTheDefaultLocaleCharsetOrZone() {
        noClasses()
                .should()
                .callMethod(Locale.class, "getDefault")
                .orShould()
                .callMethod(Charset.class, "defaultCharset")
                .orShould()
                .callMethod(TimeZone.class, "getDefault")
                .orShould()
                .callMethod(Clock.class, "systemDefaultZone")
                .orShould()
                .callMethod(ZoneId.class, "systemDefault")
                .check(PUBLISHED);
    }

    /** The core keeps one package each for the outbox and the starter, so that what they need stays out of the API. */
    private static boolean isPort(JavaClass origin, JavaClass target) {
        return switch (target.getPackageName()) {
            case "io.duetime.internal.outbox" -> moduleOf(origin).equals("io.duetime.jdbc");
            case "io.duetime.internal.codec" -> moduleOf(origin).equals("io.duetime.spring");
            default -> false;
        };
    }

    private static boolean isInternal(JavaClass one) {
        return one.getPackageName().matches("io\\.duetime(\\.\\w+)*\\.internal(\\.\\w+)*");
    }

    private static boolean isApi(JavaClass one) {
        return !isInternal(one)
                && one.getModifiers().contains(JavaModifier.PUBLIC)
                && one.getEnclosingClass().map(ArchitectureTest::isApi).orElse(true);
    }

    private static String moduleOf(JavaClass one) {
        return one.getPackageName().replaceAll("^(io\\.duetime(\\.(?!internal)\\w+)?).*", "$1");
    }
}
