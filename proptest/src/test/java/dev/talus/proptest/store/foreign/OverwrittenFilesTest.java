package dev.talus.proptest.store.foreign;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.talus.Area;
import dev.talus.Grid;
import dev.talus.OnDisk;
import dev.talus.Snapshot;
import dev.talus.World;
import dev.talus.WorldException;
import dev.talus.internal.store.control.ControlFile;
import dev.talus.internal.store.file.Disk;
import dev.talus.internal.store.file.Folder;
import dev.talus.internal.store.map.MapShape;
import dev.talus.proptest.store.Fixtures;
import dev.talus.proptest.store.rig.OtherProcess;
import dev.talus.proptest.store.rig.UnforcedDisk;
import dev.talus.proptest.store.rig.Versions;
import dev.talus.proptest.support.Jvm;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Another program writes over the files of an open world, under readers of every kind. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "It does not let a mapped file be truncated")
class OverwrittenFilesTest {
  private static final String PAGES = ".map";
  private static final String ALL = "";

  @TempDir static Path home;
  private static Path live;
  private static final List<Jvm> readers = new ArrayList<>();

  @TempDir Path other;

  enum Tool {
    /** Truncates each file first. */
    CP,
    /** Writes in place, as {@code rsync --inplace} and {@code dd conv=notrunc} do too. */
    SCP;

    void copy(Path from, Path to, String suffix) throws IOException {
      for (String name : from.toFile().list((_, name) -> name.endsWith(suffix))) {
        byte[] bytes = Files.readAllBytes(from.resolve(name));
        switch (this) {
          case CP -> Files.write(to.resolve(name), bytes);
          case SCP -> Files.write(to.resolve(name), bytes, CREATE, WRITE);
        }
      }
    }
  }

  @BeforeAll
  static void startReaders() throws IOException {
    live = Files.createDirectory(home.resolve("live"));
    // A JVM that goes by another system's name does without Linux's own calls.
    List<String> elsewhere =
        Stream.concat(Jvm.BRIEF_WRITER.stream(), Stream.of("-Dos.name=Mac OS X")).toList();
    for (List<String> flags : List.of(Jvm.BRIEF_READER, Jvm.BRIEF_WRITER, elsewhere)) {
      readers.add(new Jvm(flags, OtherProcess.class, live));
    }
  }

  @AfterAll
  static void stopReaders() throws IOException {
    for (Jvm reader : readers) {
      reader.close();
    }
  }

  @AfterEach
  void closeAndClear() throws IOException {
    for (Jvm reader : readers) {
      reader.ask("close");
      assertThat(reader.errors()).doesNotContain("restricted");
    }
    PathUtils.cleanDirectory(live);
  }

  /** After three edits every page has a spare, so that later ones leave the files' sizes alone. */
  private static void create(Path folder, float base) {
    World.create(folder, Versions.GRID).close();
    for (int n = 1; n <= 3; n++) {
      fill(folder, base + n);
    }
  }

  private static void fill(Path folder, float... heights) {
    try (World world = OnDisk.open(folder, new UnforcedDisk())) {
      for (float height : heights) {
        world.edit(edit -> edit.fillHeights(0, 0, 100, 100, height));
      }
    }
  }

  private static void growSecondFile() {
    try (World world = OnDisk.open(live, new UnforcedDisk())) {
      List<Snapshot> pins = new ArrayList<>();
      while (!Files.exists(live.resolve("pages-2.map"))) {
        pins.add(world.snapshot());
        world.edit(Versions::advance);
      }
      pins.forEach(Snapshot::close);
    }
  }

  private static void write(String name, long position, byte[] bytes) throws IOException {
    try (FileChannel file = FileChannel.open(live.resolve(name), WRITE)) {
      file.write(ByteBuffer.wrap(bytes), position);
    }
  }

  /** Where a small page file's table starts. */
  private static int table(Path file) throws IOException {
    return (int) Files.size(file) & -65_536;
  }

  /** A tool that does not truncate has written all the pages, and not yet the table. */
  private void copyUpToTheTable() throws IOException {
    for (String name : other.toFile().list((_, file) -> file.endsWith(PAGES))) {
      Path file = other.resolve(name);
      write(name, 0, Arrays.copyOf(Files.readAllBytes(file), table(file)));
    }
  }

  private static void hold() throws IOException {
    for (Jvm reader : readers) {
      assertThat(reader.ask("open to read")).hasSize(36);
      assertThat(reader.ask("hold any")).matches("-?\\d+");
    }
  }

  private static void assertAllAreTold() throws IOException {
    for (Jvm reader : readers) {
      assertThat(reader.ask("ask held")).matches("(NOT_A_WORLD|SNAPSHOT_LOST) .*");
    }
  }

  /** The copying has not yet come to the control file, so the pages alone must show it. */
  private void assertThatThePagesShow(Tool tool) throws IOException {
    hold();
    tool.copy(other, live, PAGES);
    assertAllAreTold();
    for (Jvm reader : readers) {
      assertThat(reader.ask("ask newest")).matches("(NOT_A_WORLD|SNAPSHOT_LOST) .*");
    }
    tool.copy(other, live, ALL);
    assertAllAreTold();
  }

  @ParameterizedTest
  @EnumSource
  void anotherWorld(Tool tool) throws IOException {
    create(live, 0);
    create(other, 70);
    assertThatThePagesShow(tool);
  }

  /** It is whole, so it must not be called damaged. */
  @ParameterizedTest
  @EnumSource
  void aSmallerWorld(Tool tool) throws IOException {
    create(live, 0);
    World.create(other, Grid.of(20, 20), edit -> edit.fillHeights(0, 0, 20, 20, 9)).close();
    assertThatThePagesShow(tool);
  }

  @ParameterizedTest
  @EnumSource
  void aBackupFromOneEditAgo(Tool tool) throws IOException {
    create(live, 0);
    PathUtils.copyDirectory(live, other);
    fill(live, 4);
    assertThatThePagesShow(tool);
  }

  @ParameterizedTest
  @EnumSource
  void aCopyThatHasBeenEditedSince(Tool tool) throws IOException {
    create(live, 0);
    PathUtils.copyDirectory(live, other);
    fill(other, 4, 5);
    assertThatThePagesShow(tool);
  }

  @ParameterizedTest
  @EnumSource
  void aCopyWithAsManyEditsOfItsOwn(Tool tool) throws IOException {
    create(live, 0);
    PathUtils.copyDirectory(live, other);
    fill(live, 4);
    fill(other, 44);
    assertThatThePagesShow(tool);
  }

  /** The second backup is two edits later, and the first is written back into the live files. */
  private static void backUpTwiceAndRestore(Tool tool, Path first, Path second) throws IOException {
    create(live, 0);
    PathUtils.copyDirectory(live, first);
    fill(live, 4, 5);
    PathUtils.copyDirectory(live, second);
    tool.copy(first, live, ALL);
  }

  /** Monday's backup was restored, and now Tuesday's is: the very same file wrote that. */
  @ParameterizedTest
  @EnumSource
  void aLaterStateOfTheSameFiles(Tool tool, @TempDir Path monday) throws IOException {
    backUpTwiceAndRestore(tool, monday, other);
    assertThatThePagesShow(tool);

    for (Jvm reader : readers) {
      reader.ask("close");
    }
    tool.copy(monday, live, ALL);
    hold();
    tool.copy(other, live, ALL);
    assertAllAreTold();
  }

  /** Every number in the control file, and in the page file's counter, could be the world's own. */
  @Test
  void aLaterStateWhoseControlFileComesFirst(@TempDir Path monday) throws IOException {
    backUpTwiceAndRestore(Tool.SCP, monday, other);
    hold();
    Tool.SCP.copy(other, live, ".control");
    copyUpToTheTable();
    assertAllAreTold();
  }

  /** After Monday's backup was restored, other edits took the numbers that Tuesday's has. */
  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void aLaterStateAfterEditsThatDiverge(int editsWhileOpen, @TempDir Path monday)
      throws IOException {
    backUpTwiceAndRestore(Tool.SCP, monday, other);
    float[] diverging = {44, 55};
    fill(live, Arrays.copyOf(diverging, diverging.length - editsWhileOpen));
    hold();
    fill(live, Arrays.copyOfRange(diverging, diverging.length - editsWhileOpen, diverging.length));
    for (Jvm reader : readers) {
      assertThat(reader.ask("hold any")).matches("-?\\d+");
    }
    copyUpToTheTable();
    assertAllAreTold();
  }

  /** Two histories went on from one backup in the same files, and the older one is open. */
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void aRivalThatWasEditedLater(int edits, @TempDir Path base, @TempDir Path older)
      throws IOException {
    backUpTwiceAndRestore(Tool.SCP, base, older);
    fill(live, Arrays.copyOf(new float[] {44, 55, 66}, edits));
    PathUtils.copyDirectory(live, other);
    Tool.SCP.copy(older, live, ALL);
    hold();
    copyUpToTheTable();
    assertAllAreTold();
  }

  /** It has read the clock, and the readers open the world before it writes the counter. */
  @Test
  void aWriterThatWasStoppedIsNoAlarm() throws IOException {
    create(live, 0);
    List<String> answers = new ArrayList<>();
    Disk stopping =
        new UnforcedDisk() {
          @Override
          public void write(Path file, Output real, long at, byte[] bytes, int from, int length)
              throws IOException {
            boolean opens = answers.isEmpty() && file.toString().endsWith(PAGES);
            if (opens) {
              assertThat(length).as("the counter").isEqualTo(16);
              hold();
              answers.add(readers.getFirst().ask("ask held"));
            }
            super.write(file, real, at, bytes, from, length);
            if (opens) {
              assertAllAnswer(answers.getFirst());
            }
          }
        };
    try (World world = OnDisk.open(live, stopping)) {
      world.edit(edit -> edit.fillHeights(0, 0, 100, 100, 4));
    }
    for (Jvm reader : readers) {
      assertThat(reader.ask("ask held")).isEqualTo(answers.getFirst());
    }
  }

  @ParameterizedTest
  @EnumSource
  void aWorldOfSeveralFiles(Tool tool) throws IOException {
    create(live, 0);
    growSecondFile();
    PathUtils.copyDirectory(live, other);
    fill(live, 40);
    assertThatThePagesShow(tool);
  }

  /** Nothing at the start of such a file shows the change, so the answers must stay right. */
  @Test
  void aWorldOfFormatOneUnderItsBackup() throws IOException {
    Fixtures.unpackLaterFormatOne(live);
    Fixtures.unpack(1, other);
    hold();
    String answers = readers.getFirst().ask("ask held");
    copyUpToTheTable();
    assertAllAnswer(answers);
    Tool.SCP.copy(other, live, PAGES);
    assertAllAnswer(answers);
    Tool.SCP.copy(other, live, ALL);
    for (Jvm reader : readers) {
      assertThat(reader.ask("ask newest")).startsWith("NOT_A_WORLD");
    }
    assertAllAreTold();
  }

  private static void assertAllAnswer(String answers) throws IOException {
    for (Jvm reader : readers) {
      assertThat(reader.ask("ask held")).isEqualTo(answers);
      assertThat(reader.ask("ask newest")).isEqualTo(answers);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aWorldOfFormatOneThatIsTruncatedFirst(boolean byItsBackup) throws IOException {
    Fixtures.unpackLaterFormatOne(byItsBackup ? live : other);
    Fixtures.unpack(1, byItsBackup ? other : live);
    hold();
    String answers = readers.getFirst().ask("ask held");
    Tool.CP.copy(other, live, ALL);
    for (Jvm reader : readers) {
      assertThat(reader.ask("ask held")).matches(answers + "|NOT_A_WORLD .*");
      reader.ask("ask newest");
    }
    assertAllAreTold();
  }

  /** Once the table has arrived too, the foreign page matches the checksum in its row. */
  @Test
  void aPageOfFormatOneThatWasNotReadBefore() throws IOException {
    Fixtures.unpackLaterFormatOne(live);
    Fixtures.unpack(1, other);
    try (World world = World.openReadOnly(live);
        Snapshot held = world.snapshot()) {
      Area all = held.grid().area();
      float[] heights = new float[all.columns() * all.rows()];
      ThrowingCallable read =
          () -> held.getHeights(all.i(), all.j(), all.columns(), all.rows(), heights);
      copyUpToTheTable();
      assertThatThrownBy(read).isInstanceOf(WorldException.class).hasMessageContaining("checksum");
      Tool.SCP.copy(other, live, PAGES);
      assertThatThrownBy(read).isInstanceOf(WorldException.class).hasMessageContaining("replaced");
    }
  }

  /** That passes for edits by a writer that has not seen the pins, and it reuses their slots. */
  @ParameterizedTest
  @ValueSource(strings = {".control", PAGES})
  void aWorldOfFormatOneUnderItsLaterCopy(String first) throws IOException {
    Fixtures.unpack(1, live);
    Fixtures.unpackLaterFormatOne(other);
    hold();
    String answers = readers.getFirst().ask("ask held");
    for (String suffix : List.of(first, ALL)) {
      Tool.SCP.copy(other, live, suffix);
      for (Jvm reader : readers) {
        assertThat(reader.ask("ask held")).isEqualTo(answers);
      }
    }
    for (Jvm reader : readers) {
      assertThat(reader.ask("ask newest")).matches("-?\\d+").isNotEqualTo(answers);
    }
    assertAllAreTold();
  }

  @ParameterizedTest
  @EnumSource
  void aWorldOfFormatOneUnderItsMigratedCopy(Tool tool) throws IOException {
    Fixtures.unpack(1, live);
    Fixtures.unpack(1, other);
    fill(other, 4, 5);
    assertThatThePagesShow(tool);
  }

  @ParameterizedTest
  @EnumSource
  void aMigratedWorldUnderItsBackupOfFormatOne(Tool tool) throws IOException {
    Fixtures.unpack(1, live);
    Fixtures.unpack(1, other);
    try (World world = World.open(live)) {
      world.edit(edit -> edit.setProperty("migrated", "with no page written"));
    }
    assertThatThePagesShow(tool);
  }

  /** Talus 0.1.0 writes the pages and then the control file, and so does the test. */
  @Test
  void aReaderFollowsTheEditsOfTheFirstRelease() throws IOException {
    Fixtures.unpack(1, live);
    Fixtures.unpackLaterFormatOne(other);
    hold();
    String before = readers.getFirst().ask("ask held");
    Tool.SCP.copy(other, live, PAGES);
    assertAllAnswer(before);
    Tool.SCP.copy(other, live, ".control");
    for (Jvm reader : readers) {
      String followed = reader.ask("ask newest");
      reader.ask("close");
      reader.ask("open to read");
      assertThat(reader.ask("ask newest")).isEqualTo(followed).isNotEqualTo(before);
    }
  }

  @Test
  void theWorldsOwnEditsAreNoAlarm() throws IOException {
    create(live, 0);
    hold();
    String answers = readers.getFirst().ask("ask held");
    for (int edits : new int[] {1, 2, 140}) {
      try (World world = OnDisk.open(live, new UnforcedDisk())) {
        for (int n = 0; n < edits; n++) {
          world.publish(edit -> edit.fillHeights(0, 0, 9, 9, edit.sample(0, 0) + 1));
          world.flush();
        }
      }
      for (Jvm reader : readers) {
        assertThat(reader.ask("ask held")).isEqualTo(answers);
      }
    }
  }

  /** As if the clock had been set back since the last edit, or the counter were damaged. */
  @ParameterizedTest
  @ValueSource(longs = {4_000_000_000_000_000_000L, Long.MAX_VALUE, Long.MIN_VALUE})
  void aCounterWithAWrongTimeIsNoAlarm(long time) throws IOException {
    create(live, 0);
    try (Folder folder = new Folder(live, null);
        ControlFile control = new ControlFile(folder)) {
      MapShape shape = control.durable().shape();
      byte[] word = ByteBuffer.allocate(Long.BYTES).order(LITTLE_ENDIAN).putLong(time).array();
      write(shape.name(), shape.firstValueOffset() - Long.BYTES, word);
    }
    hold();
    String answers = readers.getFirst().ask("ask held");
    for (int n = 0; n < 3; n++) {
      fill(live, 4 + n);
      for (Jvm reader : readers) {
        assertThat(reader.ask("ask held")).isEqualTo(answers);
      }
    }
  }

  /** No revision reads that row, so a power cut may leave it as zeros. */
  @Test
  void aLaterFileWithoutItsFirstRowIsNoAlarm() throws IOException {
    create(live, 0);
    growSecondFile();
    int table = table(live.resolve("pages-2.map"));
    assertThat(Files.readAllBytes(live.resolve("pages-2.map"))[table + 24]).isNotZero();
    write("pages-2.map", table, new byte[32]);
    hold();
  }

  @Test
  void aReaderWhoseLockFileIsReplacedIsToldToOpenTheWorldAgain() throws IOException {
    create(live, 0);
    hold();
    Files.delete(live.resolve("talus.locks"));
    Files.createFile(live.resolve("talus.locks"));
    fill(live, 4, 5, 6);
    for (Jvm reader : readers) {
      assertThat(reader.ask("ask held")).matches("NOT_A_WORLD .*talus.locks was moved, replaced.*");
    }
  }

  /** The same bytes come back, so that only the missing end of the file can show it. */
  @Test
  void aRunningQueryNeverAnswersFromAFileThatIsStillShort() throws IOException {
    World.create(live, Versions.GRID, Versions::advance).close();
    PathUtils.copyDirectory(live, other);
    String name = live.toFile().list((_, file) -> file.endsWith(PAGES))[0];
    for (Jvm reader : readers) {
      reader.ask("open to read");
      assertThat(reader.ask("hold")).isEqualTo("1");
      assertThat(reader.ask("read held until it fails")).isEqualTo("reading");
      try (FileChannel file = FileChannel.open(live.resolve(name), WRITE)) {
        file.truncate(200_000);
      }
      assertThat(reader.line()).matches("DAMAGED .* cut short .*|java.lang.InternalError.*");
      assertThat(reader.ask("read held")).matches("DAMAGED .* cut short .*");
      Tool.SCP.copy(other, live, PAGES);
    }
  }

  @ParameterizedTest
  @EnumSource
  void everyKindOfQueryIsTold(Tool tool) throws IOException {
    create(live, 0);
    create(other, 70);
    hold();
    try (World world = World.openReadOnly(live);
        Snapshot held = world.snapshot()) {
      assertThat(held.height(10, 5)).isEqualTo(3);
      tool.copy(other, live, PAGES);
      assertThatThrownBy(() -> held.height(10, 5)).isInstanceOf(WorldException.class);
      assertThatThrownBy(() -> held.heights(new float[] {10}, new float[] {5}, new float[1]))
          .isInstanceOf(WorldException.class);
      assertThatThrownBy(() -> held.cast(10, 5, 100, 0, 0, -1, 200))
          .isInstanceOf(WorldException.class)
          .hasMessageContaining("replaced");
    }
  }
}
