package dev.talus.internal.town;

/** The modes of the public {@code Probe}, where they are defined. */
public enum ProbeMode {
  PRIMARY,
  DOWN,
  UP,
  UPAV,
  NEAR
}
