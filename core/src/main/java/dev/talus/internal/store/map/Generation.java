package dev.talus.internal.store.map;

import dev.talus.internal.page.PageDirectory;
import dev.talus.internal.store.file.Folder;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * The page files that a revision reads, mapped until the last user lets go. Growth adds a file to
 * them, and compaction starts a new generation.
 */
public final class Generation {
  private final List<MapFile> files;
  private final List<MemorySegment> mappings;
  private final AddressSpace space;

  /** What queries read in place of the one file of format 1. */
  private final @Nullable PrivatePages privatePages;

  private final AtomicInteger users = new AtomicInteger(1);

  /** Takes over one reference to each file. */
  Generation(List<MapFile> files) {
    this(files, null);
  }

  private Generation(List<MapFile> files, @Nullable PrivatePages privatePages) {
    this.files = List.copyOf(files);
    this.privatePages = privatePages;
    this.mappings =
        privatePages == null
            ? files.stream().map(MapFile::pages).toList()
            : List.of(privatePages.pages());
    this.space = new AddressSpace(mappings);
  }

  /** Maps the files up to a last one. It shares those of a generation from which they grew. */
  public static Generation open(
      Folder folder, MapShape last, boolean formatOne, @Nullable Generation known) {
    if (known != null && known.shape().equals(last)) {
      return known.retain();
    }
    List<MapFile> files = new ArrayList<>();
    try {
      files.add(new MapFile(folder, last));
      while (files.getFirst().shape().firstSlot() > 0) {
        MapShape previous = files.getFirst().previous();
        if (known != null && known.shape().equals(previous)) {
          files.addAll(0, known.retainFiles());
        } else {
          files.addFirst(new MapFile(folder, previous));
        }
      }
      return new Generation(files, formatOne ? new PrivatePages(folder, files.getFirst()) : null);
    } catch (RuntimeException e) {
      files.forEach(MapFile::release);
      throw e;
    }
  }

  private List<MapFile> retainFiles() {
    files.forEach(MapFile::retain);
    return new ArrayList<>(files);
  }

  Generation with(MapFile added) {
    List<MapFile> grown = retainFiles();
    grown.add(added.retain());
    return new Generation(grown);
  }

  /** The same files with one more user, who writes them and so needs no private pages. */
  public Generation retainForWriting() {
    return privatePages == null ? retain() : new Generation(retainFiles());
  }

  public boolean isOfFormatOne() {
    return privatePages != null;
  }

  /** Whether a page matches its checksum. Nobody may read it before this has said so. */
  public boolean admit(Row row) {
    return privatePages == null ? file(row.slot()).matchesChecksum(row) : privatePages.copy(row);
  }

  /** A page that has been admitted, where queries read it. */
  public MemorySegment page(int slot) {
    return privatePages == null ? file(slot).page(slot) : privatePages.page(slot);
  }

  /** Words of which one changes before any page does that queries read. */
  public List<MemorySegment> watchedWords() {
    List<MemorySegment> words = new ArrayList<>();
    for (MapFile file : files) {
      words.add(file.changeWord());
      words.add(file.endWord());
    }
    if (privatePages != null) {
      words.add(privatePages.reuseWord());
    }
    return words;
  }

  public boolean sharesFilesWith(Generation other) {
    return files.getFirst().equals(other.files.getFirst());
  }

  public List<MapFile> files() {
    return files;
  }

  /** The last file's, from which the others follow. */
  public MapShape shape() {
    return files.getLast().shape();
  }

  /** Each file from the page in its first slot on. */
  public List<MemorySegment> mappings() {
    return mappings;
  }

  public List<MemorySegment> segments() {
    return space.segments();
  }

  /** A directory of these files in which no page is stored yet. */
  public PageDirectory emptyDirectory(int pages) {
    return addMappings(new PageDirectory(pages, space.address(0)), 1);
  }

  /** Tells a directory that knows so many of the files of the others. */
  public PageDirectory addMappings(PageDirectory directory, int known) {
    PageDirectory grown = directory;
    for (int n = known; n < files.size(); n++) {
      grown = grown.withMapping(files.get(n).shape().firstSlot(), space.address(n));
    }
    return grown;
  }

  public MapFile file(int slot) {
    int n = files.size() - 1;
    while (files.get(n).shape().firstSlot() > slot) {
      n--;
    }
    return files.get(n);
  }

  /** What the table's rows add up to now, of the slots that a directory points at. */
  public long digest(int slots, PageDirectory directory, int pageCount) {
    long digest = 0;
    for (int n = 0; n < files.size(); n++) {
      digest += files.get(n).digest(slots, directory, pageCount);
    }
    return digest;
  }

  public Generation retain() {
    users.incrementAndGet();
    return this;
  }

  /** Lets go of mappings that later revisions do not read. */
  public void retire(Generation successor) {
    int firstInUse = successor.files.getFirst().shape().number();
    files.forEach(file -> file.retire(file.shape().number() < firstInUse));
    release();
  }

  public void release() {
    if (users.decrementAndGet() == 0) {
      space.close();
      if (privatePages != null) {
        privatePages.close();
      }
      files.forEach(MapFile::release);
    }
  }
}
