package dev.talus.bench.harness;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;

/** Where the benchmarks run. */
public final class Machine {
  private Machine() {}

  /** Whether this JVM uses AVX-512, which it does not under {@code -XX:UseAVX=2}. */
  public static boolean usesAvx512() {
    return System.getProperty("os.arch").matches("amd64|x86_64")
        && ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
            .getVMOption("UseAVX")
            .getValue()
            .equals("3");
  }

  public static Path projectRoot() {
    return Path.of(System.getProperty("talus.root", "."));
  }
}
