package dev.talus.proptest.platform;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs {@code .mvn/find-jdk} with all the places that it names moved into a mock tree. */
@DisabledOnOs(OS.WINDOWS)
class FindJdkTest {
  private static final String BUNDLE = "/libexec/openjdk.jdk/Contents/Home";

  @TempDir Path root;

  private Path install(String home, String version) throws IOException {
    Path javac = Files.createDirectories(root.resolve(home + "/bin")).resolve("javac");
    assertThat(Files.createFile(javac).toFile().setExecutable(true)).isTrue();
    Files.writeString(root.resolve(home + "/release"), "JAVA_VERSION=\"" + version + "\"\n");
    return root.resolve(home);
  }

  private String find(Map<String, String> environment) throws IOException {
    String script =
        Files.readString(Path.of(System.getProperty("talus.root"), ".mvn/find-jdk"))
            .replaceAll(
                "(?<=[ -])/(?=usr/|opt/|home/|Library/)", Matcher.quoteReplacement(root + "/"))
            .replace("command -v javac", "false");
    ProcessBuilder builder = new ProcessBuilder("sh", "-c", script).redirectErrorStream(true);
    builder.environment().keySet().retainAll(Set.of("PATH"));
    builder.environment().put("HOME", root.toString());
    builder.environment().putAll(environment);
    return new String(builder.start().getInputStream().readAllBytes(), UTF_8).strip();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "opt/homebrew/opt/openjdk" + BUNDLE,
        "opt/homebrew/opt/openjdk@25" + BUNDLE,
        "usr/local/opt/openjdk" + BUNDLE,
        "usr/local/opt/openjdk@25" + BUNDLE,
        "home/linuxbrew/.linuxbrew/opt/openjdk@25/libexec",
        "Library/Java/JavaVirtualMachines/temurin-25.jdk/Contents/Home"
      })
  void findsJdk25BesideAnother(String home) throws IOException {
    install("opt/homebrew/opt/openjdk@21" + BUNDLE, "21.0.8");
    Path wanted = install(home, "25.0.1");
    assertThat(find(Map.of())).isEqualTo(wanted.toString());
  }

  @Test
  void looksInTheHomebrewThatTheShellNames() throws IOException {
    Path wanted = install("my brew/opt/openjdk" + BUNDLE, "25");
    assertThat(find(Map.of("HOMEBREW_PREFIX", root + "/my brew"))).isEqualTo(wanted.toString());
  }

  @Test
  void saysWhatToInstallIfThereIsOnlyAnother() throws IOException {
    install("opt/homebrew/opt/openjdk" + BUNDLE, "26.0.1");
    assertThat(find(Map.of())).startsWith("talus: JDK 25 was not found");
  }
}
