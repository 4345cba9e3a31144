package dev.talus;

/** A step for try-with-resources, whose failure then cannot hide the exception that came first. */
interface Cleanup extends AutoCloseable {
  @Override
  void close();
}
