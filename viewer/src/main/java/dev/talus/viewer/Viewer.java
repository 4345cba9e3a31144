package dev.talus.viewer;

import dev.talus.viewer.internal.http.Server;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;

/**
 * Shows a live world to a browser on this machine, as {@code talus view} does. It listens on
 * loopback only, and answers only requests that have the random token in its {@link #url}.
 *
 * <p>The first viewer sets three system properties of the JDK's HTTP server unless they are set:
 * {@code sun.net.httpserver.nodelay}, {@code sun.net.httpserver.maxReqHeaderSize} and {@code
 * jdk.httpserver.maxConnections}.
 */
public final class Viewer implements AutoCloseable {
  private static final Duration DEADLINE = Duration.ofSeconds(30);

  private final LiveWorld world;
  private final Server server;

  private Viewer(LiveWorld world, Server server) {
    this.world = world;
    this.server = server;
  }

  /**
   * Opens a world and starts to serve it.
   *
   * @param port 0 for any free one
   * @param editable whether the page may change the world; otherwise it is opened read-only
   * @throws IOException if the port cannot be had
   * @throws WorldException if the world cannot be opened
   */
  public static Viewer start(Path directory, int port, boolean editable) throws IOException {
    LiveWorld world = new LiveWorld(directory, editable);
    try {
      return new Viewer(world, new Server(port, DEADLINE, new Api(world)::answer));
    } catch (IOException | RuntimeException e) {
      world.close();
      throw e;
    }
  }

  /** The page's address. Whoever has it, and can connect from this machine, can use the viewer. */
  public URI url() {
    return server.url();
  }

  /** Stops serving, and closes the world. */
  @Override
  public void close() {
    server.close();
    world.close();
  }
}
