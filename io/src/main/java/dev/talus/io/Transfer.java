package dev.talus.io;

import java.util.List;

/** What a finished import or export has to tell. */
public final class Transfer {
  private final List<String> notes;

  Transfer(List<String> notes) {
    this.notes = List.copyOf(notes);
  }

  /** What was assumed or left out, a line each, worded for people and not for parsing. */
  public List<String> notes() {
    return notes;
  }
}
