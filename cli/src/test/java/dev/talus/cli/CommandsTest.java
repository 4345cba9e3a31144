package dev.talus.cli;

import static dev.talus.cli.Run.piped;
import static dev.talus.cli.Run.talus;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.talus.World;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CommandsTest {
  @TempDir Path directory;

  private Path world() {
    return directory.resolve("world");
  }

  private JsonObject info() {
    return JsonParser.parseString(talus("info", world(), "--json").succeeded()).getAsJsonObject();
  }

  @Test
  void createsWhatItIsAskedAndDescribesIt() {
    talus(
            "create",
            world(),
            "--size",
            "3X1000",
            "--cell",
            "0.5",
            "--origin",
            "-5,-2.5",
            "--fold",
            "Anti",
            "--fill",
            "-50.25")
        .succeeded();
    JsonObject info = info();
    assertThat(info.get("samples")).hasToString("[3,1000]");
    assertThat(info.get("fold").getAsString()).isEqualTo("anti");
    assertThat(info.get("min").getAsFloat())
        .isEqualTo(-50.25f)
        .isEqualTo(info.get("max").getAsFloat());
    assertThat(info.get("revision").getAsLong()).isZero();
    assertThat(info.get("pages").getAsInt()).isZero();
    // LauncherIT shows that it is a vector kernel in a JVM with the optimizing compiler.
    assertThat(info.get("kernel").getAsString()).isEqualTo(World.kernel());
    assertThat(talus("info", world()).succeeded()).containsPattern("samples +3, 1000\n");
    assertThat(piped("-4,0\n-3.9,0", "height", world(), "--normals").succeeded())
        .isEqualTo("x,y,height,nx,ny,nz\n-4,0,-50.25,0.0,0.0,1.0\n-3.9,0,NaN,NaN,NaN,NaN\n");
  }

  @Test
  void exportsOneWorldAndPastesItIntoAnother() {
    Path region = directory.resolve("region");
    Path file = directory.resolve("part.r32");
    talus("create", region, "--preset", "opensim", "--size", "256").succeeded();
    talus("export", region, file, "--box", "0,0,2,2").succeeded();
    talus("create", world(), "--preset", "activeworlds").succeeded();
    talus("import", file, world(), "--at", "-20,-20", "--scale", "2", "--offset", "-1").succeeded();
    assertThat(piped("-15,-5\n5,0", "height", world()).succeeded())
        .isEqualTo("x,y,height\n-15,-5,41.0\n5,0,20.5\n");
  }

  @Test
  void aWorldWithoutDataHasNoRange() throws IOException {
    byte[] nans = new byte[16];
    Arrays.fill(nans, (byte) -1);
    Run run = talus("import", Files.write(directory.resolve("void.r32"), nans), world());
    assertThat(run.succeeded()).isEmpty();
    assertThat(run.err()).contains("no data");
    assertThat(info().get("min").isJsonNull()).isTrue();
  }

  @Test
  void refusalsTakeOneLineAndChangeNothing() throws IOException {
    Path file = Files.write(directory.resolve("cut.r32"), new byte[262_140]);
    talus("import", file, world()).failed(1, "cut.r32", "no square");
    talus("import", file, world(), "--size", "256x256").failed(1, "262144");
    talus("create", world(), "--size", "1x1").failed(1, "2 to");
    talus("info", directory).failed(1, "not a Talus world");
    assertThat(world()).doesNotExist();

    talus("create", world(), "--size", "9").succeeded();
    JsonObject before = info();
    talus("create", world(), "--size", "5").failed(1, "already exists");
    talus("import", file, world(), "--size", "257x255").failed(1, "already exists");
    talus("import", file, world(), "--size", "257x255", "--at", "0,0").failed(1, "does not fit");
    talus("export", world(), directory.resolve("out.jpg")).failed(1, ".r32");
    talus("height", world(), directory.resolve("no\nfile")).failed(1, "no such file");
    assertThat(info()).isEqualTo(before);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "fly",
        "info",
        "create W",
        "create W --size 9y9",
        "create W --size 9 --fold bent",
        "create W --size 9 --cell 1,5",
        "create W --size 9 --cell 0",
        "create W --size 9 --origin 1",
        "create W --preset opensim --size 9x8",
        "create W --preset activeworlds --size 9"
      })
  void usageErrorsExitWith2(String command) {
    Object[] args = command.replace("W", world().toString()).split(" ");
    talus(args).failed(2, "--help");
    assertThat(world()).doesNotExist();
  }
}
