package dev.talus.bench;

final class SqlSuite implements Suite {
  @Override
  public String name() {
    return "sql";
  }
}
