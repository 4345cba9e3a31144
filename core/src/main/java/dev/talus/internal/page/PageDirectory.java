package dev.talus.internal.page;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Says which slot of the mapping holds each page at one revision.
 *
 * <p>An entry is where its page starts in the mapping, with flags in the two low bits, so a query
 * needs no multiplication. Entry 0 names slot 0, the blank page, so it needs no branch for pages that
 * were never written. Revisions share the leaves in which nothing changed.
 * The only mutation is clearing {@link #UNCHECKED}; a thread that misses it checks the page again.
 */
public final class PageDirectory {
  /** The page has at least one hole. */
  public static final int HOLES = 1;

  /** The page's checksum has not been compared yet. */
  public static final int UNCHECKED = 2;

  public static final int FLAGS = HOLES | UNCHECKED;

  /** One leaf covers a grid of 4097 x 4097 samples, which then needs one look-up and not two. */
  public static final int LEAF_SHIFT = 10;

  public static final int LEAF_MASK = (1 << LEAF_SHIFT) - 1;

  private static final long[] BLANK_LEAF = new long[1 << LEAF_SHIFT];

  private final long[][] leaves;
  private final int pages;
  private int stored;
  private long digest;

  /** A directory in which no page is stored. */
  public PageDirectory(int pages) {
    this.pages = pages;
    this.leaves = new long[Math.ceilDiv(pages, BLANK_LEAF.length)][];
    Arrays.fill(leaves, BLANK_LEAF);
  }

  private PageDirectory(PageDirectory original) {
    pages = original.pages;
    leaves = original.leaves.clone();
    stored = original.stored;
    digest = original.digest;
  }

  /** A copy of a page that takes the place of the one before it. */
  public record Change(int page, int slot, boolean holes) {}

  /** This directory with some pages replaced. */
  @SuppressWarnings("ReferenceEquality") // A leaf is copied if it is still the shared one.
  public PageDirectory with(Iterable<Change> changes) {
    PageDirectory next = new PageDirectory(this);
    for (Change change : changes) {
      int leaf = change.page() >>> LEAF_SHIFT;
      if (next.leaves[leaf] == leaves[leaf]) {
        next.leaves[leaf] = Arrays.copyOf(leaves[leaf], Math.min(pages, BLANK_LEAF.length));
      }
      long before = next.entry(change.page());
      long after = (long) change.slot() * PageLayout.STRIDE | (change.holes() ? HOLES : 0);
      next.leaves[leaf][change.page() & LEAF_MASK] = after | UNCHECKED;
      next.stored += before == 0 ? 1 : 0;
      next.digest += term(change.page(), after) - term(change.page(), before & ~UNCHECKED);
    }
    return next;
  }

  private static long term(int page, long entry) {
    return entry == 0 ? 0 : Mixer.mix(Mixer.mix(page) ^ entry);
  }

  public long entry(int page) {
    return leaves[page >>> LEAF_SHIFT][page & LEAF_MASK];
  }

  public static int slot(long entry) {
    return (int) (entry / PageLayout.STRIDE);
  }

  /** Where an entry's page starts in the mapping. */
  public static long start(long entry) {
    return entry & ~FLAGS;
  }

  public void markChecked(int page) {
    leaves[page >>> LEAF_SHIFT][page & LEAF_MASK] &= ~UNCHECKED;
  }

  /** The entries themselves, for the kernels. */
  public long[][] leaves() {
    return leaves;
  }

  public int storedCount() {
    return stored;
  }

  public IntStream storedPages() {
    return IntStream.range(0, pages).filter(page -> entry(page) != 0);
  }

  /** A sum over all stored pages and their slots, so that a missing or stale entry shows. */
  public long digest() {
    return digest;
  }
}
