package dev.talus.internal.town;

/** A probe. */
public record ProbeSpec(ProbeMode mode, ProbeSize size) {
  /** Whether the town can make a difference. */
  public boolean seesMeshes() {
    return mode != ProbeMode.PRIMARY;
  }
}
