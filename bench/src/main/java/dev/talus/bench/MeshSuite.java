package dev.talus.bench;

final class MeshSuite implements Suite {
  @Override
  public String name() {
    return "meshes";
  }
}
