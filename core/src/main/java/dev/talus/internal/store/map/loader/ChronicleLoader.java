package dev.talus.internal.store.map.loader;

import dev.talus.internal.page.PageLayout;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReference;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/**
 * Defines Chronicle's classes a second time, from the jars that the program has, with {@link
 * ChroniclePatches}. A program that uses Chronicle itself keeps its own copy, with its own
 * settings.
 */
public final class ChronicleLoader extends URLClassLoader {
  static final String CHRONICLE = "net.openhft.chronicle.";

  /** The classes of Talus that call Chronicle, and so have to be defined here too. */
  static final String CALLERS = "dev.talus.internal.store.map.chronicle.";

  static {
    registerAsParallelCapable();
  }

  private ChronicleLoader() {
    super("talus-chronicle", new URL[0], ChronicleLoader.class.getClassLoader());
  }

  /**
   * Loads Chronicle, and touches no file of a world.
   *
   * @throws dev.talus.WorldException with the reason {@code JVM_SETUP} if this JVM cannot run it
   */
  public static SlotIndex.Opener load() throws IOException {
    ChronicleLoader loader = new ChronicleLoader();
    loader.addModulePath();
    WriterNeeds.require(loader);
    // On the module path, the callers are outside Talus's module, and use these of its packages.
    for (Class<?> used : List.of(SlotIndex.class, PageLayout.class)) {
      used.getModule().addExports(used.getPackageName(), loader.getUnnamedModule());
    }
    try {
      return loader
          .loadClass(CALLERS + "ChronicleOpener")
          .asSubclass(SlotIndex.Opener.class)
          .getConstructor()
          .newInstance();
    } catch (ReflectiveOperationException | LinkageError e) {
      throw WriterNeeds.unmet(e);
    }
  }

  /**
   * No module requires Chronicle's jars, because jlink would refuse them. So if they are on the
   * module path, the JVM has left them out.
   */
  private void addModulePath() throws MalformedURLException {
    String modulePath = System.getProperty("jdk.module.path");
    if (modulePath != null) {
      Path[] entries =
          Arrays.stream(modulePath.split(File.pathSeparator)).map(Path::of).toArray(Path[]::new);
      for (ModuleReference module : ModuleFinder.of(entries).findAll()) {
        addURL(module.location().orElseThrow().toURL());
      }
    }
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    boolean stub = ChroniclePatches.isStub(name);
    if (!stub && !name.startsWith(CHRONICLE) && !name.startsWith(CALLERS)) {
      return super.loadClass(name, resolve);
    }
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      if (loaded != null) {
        return loaded;
      }
      byte[] code =
          stub ? ChroniclePatches.stub(name) : ChroniclePatches.apply(name, read(name), this);
      return defineClass(name, code, 0, code.length);
    }
  }

  boolean has(String className) {
    return getResource(resource(className)) != null;
  }

  private byte[] read(String className) throws ClassNotFoundException {
    try (InputStream in = getResourceAsStream(resource(className))) {
      if (in == null) {
        throw new ClassNotFoundException(className);
      }
      return in.readAllBytes();
    } catch (IOException e) {
      throw new ClassNotFoundException(className, e);
    }
  }

  private static String resource(String className) {
    return className.replace('.', '/') + ".class";
  }
}
