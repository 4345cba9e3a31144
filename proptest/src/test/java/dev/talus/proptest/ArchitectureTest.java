package dev.talus.proptest;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.lang.syntax.ArchRuleDefinition;
import com.tngtech.archunit.library.dependencies.SlicesRuleDefinition;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Imports run one way, and the public API shows nothing of what is behind it. */
class ArchitectureTest {
  private static final Set<String> API_PACKAGES = Set.of("dev.talus", "dev.talus.io");
  private static final JavaClasses LIBRARY =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .withImportOption(place -> !place.contains("/proptest/"))
          .importPackages("dev.talus");

  /** From the bottom up. Those in one entry do not know each other. */
  private static final List<String> LAYERS =
      List.of(
          "geometry",
          "page",
          "batch",
          "kernel",
          "surface",
          "town",
          "index",
          "probe ray sweep walk",
          "brush detail",
          "store",
          "encoding",
          "delta");

  @Test
  void eachOfCoresPackagesUsesOnlyThoseBelowIt() {
    SlicesRuleDefinition.slices()
        .matching("dev.talus.internal.(**)")
        .should()
        .beFreeOfCycles()
        .check(LIBRARY);
    forbid("dev.talus.internal..", "dev.talus.io..");
    forbid("dev.talus", "dev.talus.io..");
    assertThat(
            usesBy("dev.talus.internal.")
                .filter(use -> use.getTargetClass().getName().startsWith("dev.talus.internal.")))
        .isNotEmpty()
        .allMatch(
            use ->
                subject(use.getOriginClass()).equals(subject(use.getTargetClass()))
                    || layer(use.getTargetClass()) < layer(use.getOriginClass()));
  }

  private static String subject(JavaClass type) {
    return type.getName().replaceFirst("dev\\.talus\\.internal\\.(\\w+).*", "$1");
  }

  private static int layer(JavaClass type) {
    return IntStream.range(0, LAYERS.size())
        .filter(n -> List.of(LAYERS.get(n).split(" ")).contains(subject(type)))
        .findFirst()
        .orElseThrow();
  }

  @Test
  void coresInternalsUseOnlyPlainValuesOfTheApi() {
    assertThat(
            usesBy("dev.talus.internal.")
                .map(use -> use.getTargetClass().getBaseComponentType())
                .filter(type -> type.getPackageName().equals("dev.talus")))
        .isNotEmpty()
        .allMatch(
            type ->
                type.isEnum()
                    || type.isRecord()
                    || type.isAssignableTo(Exception.class)
                    || Set.of("Probe", "Walker", "Placement").contains(type.getSimpleName()));
  }

  @Test
  void vectorCodeIsReachedOnlyThroughTheKernelInterfaces() {
    assertThat(usersOf("jdk.incubator.").map(name -> LIBRARY.get(name).getModifiers()))
        .isNotEmpty()
        .noneMatch(modifiers -> modifiers.contains(JavaModifier.PUBLIC));
  }

  @Test
  void noTwoClassesShareAName() {
    assertThat(
            LIBRARY.stream()
                .filter(JavaClass::isTopLevelClass)
                .map(JavaClass::getSimpleName)
                .filter(name -> !name.equals("package-info")))
        .isNotEmpty()
        .doesNotHaveDuplicates();
  }

  private static Stream<Dependency> usesBy(String prefix) {
    return LIBRARY.stream()
        .filter(type -> type.getName().startsWith(prefix))
        .flatMap(type -> type.getDirectDependenciesFromSelf().stream());
  }

  @Test
  void iosPackagesFormNoCycle() {
    SlicesRuleDefinition.slices()
        .matching("dev.talus.io.internal.(**)")
        .should()
        .beFreeOfCycles()
        .check(LIBRARY);
    assertThat(
            LIBRARY.stream()
                .filter(type -> type.getPackageName().startsWith("dev.talus.io.internal"))
                .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                .map(dependency -> dependency.getTargetClass().getBaseComponentType())
                .filter(type -> type.getPackageName().equals("dev.talus.io")))
        .as("what io's internals use of its API: only plain values")
        .isNotEmpty()
        .allMatch(
            type ->
                type.isEnum()
                    || type.isRecord()
                    || type.isInterface()
                    || type.isAssignableTo(Exception.class)
                    || type.getSimpleName().endsWith("Options"));
  }

  @Test
  void ioUsesOnlyCoresPublicApi() {
    forbid("dev.talus.io..", "dev.talus.internal..");
  }

  @Test
  void kernelsSeeNoFiles() {
    forbid(
        "dev.talus.internal.kernel..",
        "dev.talus.internal.store..",
        "java.nio.file..",
        "java.nio.channels..");
  }

  @Test
  void onePackageKnowsChronicleAndOneTheIncubator() {
    String callers = "dev.talus.internal.store.map.chronicle.";
    // They have a class loader of their own, so nothing else may name them either.
    assertThat(Stream.concat(usersOf("net.openhft."), usersOf(callers)))
        .isNotEmpty()
        .allMatch(name -> name.startsWith(callers));
    assertThat(usersOf("jdk.incubator."))
        .isNotEmpty()
        .allMatch(name -> name.startsWith("dev.talus.internal.kernel."));
  }

  @Test
  void theApiNamesOnlyItsOwnTypesAndJavas() {
    List<String> signatures =
        LIBRARY.stream()
            .filter(type -> API_PACKAGES.contains(type.getPackageName()))
            .map(JavaClass::reflect)
            .filter(type -> Modifier.isPublic(type.getModifiers()))
            .flatMap(ArchitectureTest::signatures)
            .toList();
    assertThat(signatures)
        .anyMatch(signature -> signature.contains(".heights("))
        .allSatisfy(
            signature ->
                assertThat(signature)
                    .doesNotContainPattern("\\.internal\\.|\\b(net|org|com|de|jdk|sun|ar)\\."));
  }

  private static Stream<String> signatures(Class<?> type) {
    return Stream.of(
            Arrays.stream(type.getMethods()).map(Method::toGenericString),
            Arrays.stream(type.getConstructors()).map(Constructor::toGenericString),
            Arrays.stream(type.getFields()).map(Field::toGenericString),
            Arrays.stream(type.getGenericInterfaces()).map(Type::getTypeName),
            Stream.ofNullable(type.getGenericSuperclass()).map(Type::getTypeName))
        .flatMap(names -> names);
  }

  private static Stream<String> usersOf(String prefix) {
    return LIBRARY.stream()
        .filter(
            type ->
                type.getDirectDependenciesFromSelf().stream()
                    .anyMatch(use -> use.getTargetClass().getName().startsWith(prefix)))
        .map(JavaClass::getName);
  }

  private static void forbid(String from, String... to) {
    ArchRuleDefinition.noClasses()
        .that()
        .resideInAPackage(from)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(to)
        .check(LIBRARY);
  }
}
