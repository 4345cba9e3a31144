package dev.talus.bench;

final class FormatSuite implements Suite {
  @Override
  public String name() {
    return "formats";
  }
}
