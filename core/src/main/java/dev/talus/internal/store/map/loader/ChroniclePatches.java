package dev.talus.internal.store.map.loader;

import static java.lang.constant.ConstantDescs.CD_Exception;
import static java.lang.constant.ConstantDescs.CD_List;
import static java.lang.constant.ConstantDescs.CLASS_INIT_NAME;
import static java.lang.constant.ConstantDescs.INIT_NAME;
import static java.lang.constant.ConstantDescs.MTD_void;

import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassElement;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassFile.ClassHierarchyResolverOption;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.classfile.ClassModel;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.MethodModel;
import java.lang.classfile.MethodTransform;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.NewObjectInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.List;

/**
 * All that Talus changes in its copy of Chronicle. Nothing here touches how a map is laid out, or
 * how it hashes, locks and allots.
 */
final class ChroniclePatches {
  private static final ClassDesc STAND_INS = ClassDesc.of(ChronicleLoader.CALLERS + "StandIns");

  private enum Change {
    /** The method does nothing, and returns zero or null. */
    EMPTY,
    /** The static method calls the one with its name and signature in {@code StandIns}. */
    STAND_IN,
    /** The method sees no JVM arguments, where it would have asked {@code java.management}. */
    NO_JVM_ARGUMENTS,
    /** The initializer ends before it makes its date formats, which would fix the time zone. */
    NO_DATE_FORMATS
  }

  /** Applies to all methods of that name. */
  private record Patch(String className, String method, Change change) {
    Patch {
      className = ChronicleLoader.CHRONICLE + className;
    }

    boolean fits(MethodModel candidate) {
      return candidate.methodName().equalsString(method);
    }
  }

  private static final List<Patch> PATCHES =
      List.of(
          // It would compile a class as it runs, from source that depends on the default locale.
          new Patch("values.Values", "nativeClassFor", Change.EMPTY),
          new Patch("values.Values", "newNativeReference", Change.STAND_IN),
          // It would use the JDK's internals, which takes flags. JDK 26 has dropped their Cleaner.
          new Patch("hash.impl.util.CleanerUtils", CLASS_INIT_NAME, Change.EMPTY),
          new Patch("hash.impl.util.CleanerUtils", "createCleaner", Change.STAND_IN),
          new Patch("core.cleaner.CleanerServiceLocator", "cleanerService", Change.EMPTY),
          new Patch("core.internal.ClassUtil", "setAccessible", Change.STAND_IN),
          new Patch("core.OS", "map", Change.STAND_IN),
          new Patch("core.OS", "unmap", Change.STAND_IN),
          // Zero tells Chronicle that the internals of strings are closed to it.
          new Patch("core.Jvm", "maxDirectMemory", Change.EMPTY),
          // It would need java.management, or native code. Talus fsyncs the files itself.
          new Patch("core.Jvm", CLASS_INIT_NAME, Change.NO_JVM_ARGUMENTS),
          new Patch("core.internal.Bootstrap", "getProcessId0", Change.EMPTY),
          new Patch("hash.impl.VanillaChronicleHash", "msync", Change.EMPTY),
          // It would set system properties.
          new Patch("core.Jvm", "findAndLoadSystemProperties", Change.EMPTY),
          new Patch("core.Jvm", "addToClassPath", Change.EMPTY),
          new Patch("wire.Wires$SerializeJavaLang", CLASS_INIT_NAME, Change.NO_DATE_FORMATS),
          // It would run the host's hooks for Chronicle, stop all threads to look for JUnit, make
          // folders, print a banner and report its use.
          new Patch("core.ChronicleInit", CLASS_INIT_NAME, Change.EMPTY),
          new Patch("core.ChronicleInit", "postInit", Change.EMPTY),
          new Patch("core.Jvm", "isJUnitTest0", Change.STAND_IN),
          new Patch("core.OS", "findTmp", Change.EMPTY),
          new Patch("core.OS", "findTarget", Change.EMPTY),
          new Patch("core.announcer.Announcer", "announce", Change.EMPTY),
          new Patch("map.internal.AnalyticsHolder", CLASS_INIT_NAME, Change.EMPTY),
          new Patch("map.internal.AnalyticsHolder", "instance", Change.STAND_IN));

  private ChroniclePatches() {}

  /** Whether this is one of the exceptions for which alone Chronicle would need java.naming. */
  static boolean isStub(String className) {
    return className.equals("javax.naming.TimeLimitExceededException")
        || className.equals("javax.naming.InvalidNameException");
  }

  /** An exception of that name with nothing in it. */
  static byte[] stub(String className) {
    return ClassFile.of()
        .build(
            ClassDesc.of(className),
            type ->
                type.withSuperclass(CD_Exception)
                    .withMethodBody(
                        INIT_NAME,
                        MTD_void,
                        ClassFile.ACC_PUBLIC,
                        code ->
                            code.aload(0)
                                .invokespecial(CD_Exception, INIT_NAME, MTD_void)
                                .return_()));
  }

  /** Returns the class with its patches, which for most classes are none. */
  static byte[] apply(String className, byte[] original, ClassLoader loader) {
    List<Patch> patches = PATCHES.stream().filter(p -> p.className.equals(className)).toList();
    if (patches.isEmpty()) {
      return original;
    }
    ClassFile files =
        ClassFile.of(
            ClassHierarchyResolverOption.of(
                ClassHierarchyResolver.defaultResolver()
                    .orElse(ClassHierarchyResolver.ofResourceParsing(loader))));
    ClassModel model = files.parse(original);
    for (Patch patch : patches) {
      if (model.methods().stream().noneMatch(patch::fits)) {
        throw new NoSuchMethodError(className + "." + patch.method);
      }
    }
    return files.transformClass(model, (type, element) -> copy(element, patches, type));
  }

  private static void copy(ClassElement element, List<Patch> patches, ClassBuilder type) {
    for (Patch patch : patches) {
      if (element instanceof MethodModel method && patch.fits(method)) {
        change(method, patch, type);
        return;
      }
    }
    type.with(element);
  }

  private static void change(MethodModel method, Patch patch, ClassBuilder type) {
    MethodTypeDesc signature = method.methodTypeSymbol();
    int flags = method.flags().flagsMask();
    switch (patch.change) {
      case EMPTY -> type.withMethodBody(patch.method, signature, flags, c -> empty(signature, c));
      case STAND_IN ->
          type.withMethodBody(
              patch.method, signature, flags, c -> callStandIn(patch.method, signature, c));
      case NO_JVM_ARGUMENTS ->
          type.transformMethod(
              method, MethodTransform.transformingCode(ChroniclePatches::withoutJvmArguments));
      case NO_DATE_FORMATS ->
          type.transformMethod(
              method, MethodTransform.transformingCode(ChroniclePatches::withoutDateFormats));
    }
  }

  private static void empty(MethodTypeDesc signature, CodeBuilder code) {
    TypeKind result = TypeKind.from(signature.returnType());
    switch (result) {
      case VOID -> {}
      case REFERENCE -> code.aconst_null();
      default -> code.iconst_0().conversion(TypeKind.INT, result);
    }
    code.return_(result);
  }

  private static void callStandIn(String name, MethodTypeDesc signature, CodeBuilder code) {
    for (int n = 0; n < signature.parameterCount(); n++) {
      code.loadLocal(TypeKind.from(signature.parameterType(n)), code.parameterSlot(n));
    }
    code.invokestatic(STAND_INS, name, signature).return_(TypeKind.from(signature.returnType()));
  }

  private static void withoutDateFormats(CodeBuilder code, CodeElement element) {
    if (element instanceof NewObjectInstruction made
        && made.className().name().equalsString("java/text/SimpleDateFormat")) {
      code.return_();
    }
    code.with(element);
  }

  /** Turns {@code getRuntimeMXBean().getInputArguments()} into {@code List.of()}. */
  private static void withoutJvmArguments(CodeBuilder code, CodeElement element) {
    switch (element instanceof InvokeInstruction call ? call.name().stringValue() : "") {
      case "getRuntimeMXBean" -> {}
      case "getInputArguments" ->
          code.invokestatic(CD_List, "of", MethodTypeDesc.of(CD_List), true);
      default -> code.with(element);
    }
  }
}
