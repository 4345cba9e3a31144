package dev.talus.bench;

final class StoreSuite implements Suite {
  @Override
  public String name() {
    return "store";
  }
}
