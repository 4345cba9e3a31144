package dev.talus.bench;

final class RaySuite implements Suite {
  @Override
  public String name() {
    return "rays";
  }
}
