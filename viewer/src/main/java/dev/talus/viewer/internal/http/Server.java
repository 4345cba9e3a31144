package dev.talus.viewer.internal.http;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.function.BiFunction;

/** Serves the page's files to GET, and its calls to POST, on loopback. */
public final class Server implements AutoCloseable {
  private static final int MOST_BODY_BYTES = 16 * 1024;
  private static final int PIECE_BYTES = 64 * 1024;
  private static final int INTERNAL_ERROR = 500;
  private static final String CALLS = "api/";

  /** The JDK's server has no other way to take these, and reads them once. */
  private static final Map<String, String> JDK_SETTINGS =
      Map.of(
          "sun.net.httpserver.nodelay", "true",
          "sun.net.httpserver.maxReqHeaderSize", "65536",
          "jdk.httpserver.maxConnections", "256");

  private static final Map<String, String> HEADERS =
      Map.of(
          "Content-Security-Policy",
          "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
              + " base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
              + " require-trusted-types-for 'script'",
          "Referrer-Policy",
          "no-referrer",
          "X-Content-Type-Options",
          "nosniff",
          "Cross-Origin-Resource-Policy",
          "same-origin",
          "Cross-Origin-Opener-Policy",
          "same-origin",
          "Cache-Control",
          "no-store");

  private final HttpServer http;
  private final Gate gate;
  private final BiFunction<String, Request, Reply> calls;

  /**
   * Starts to serve.
   *
   * @param deadline how long a request may take, from its first byte to the last of its reply
   * @param calls answers a call by its name, or throws a {@link Refusal}
   */
  public Server(int port, Duration deadline, BiFunction<String, Request, Reply> calls)
      throws IOException {
    this.calls = calls;
    JDK_SETTINGS.forEach(System.getProperties()::putIfAbsent);
    try {
      http = HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), port), 0);
    } catch (BindException e) {
      throw new IOException("cannot listen on port " + port + ": " + e.getMessage(), e);
    }
    gate = new Gate(http.getAddress().getPort());
    http.setExecutor(new Workers(deadline));
    http.createContext("/", this::handle);
    http.start();
  }

  public URI url() {
    return gate.url();
  }

  private void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      Reply reply = replyOrFailure(exchange);
      HEADERS.forEach(exchange.getResponseHeaders()::set);
      exchange.getResponseHeaders().set("Content-Type", reply.type);
      boolean bodiless = reply.body.length == 0 || exchange.getRequestMethod().equals("HEAD");
      exchange.sendResponseHeaders(reply.status, bodiless ? -1 : reply.body.length);
      if (!bodiless) {
        // In pieces, since the JDK's server keeps a buffer of twice the largest write for each
        // connection.
        for (int at = 0; at < reply.body.length; at += PIECE_BYTES) {
          exchange
              .getResponseBody()
              .write(reply.body, at, Math.min(PIECE_BYTES, reply.body.length - at));
        }
      }
    }
  }

  private Reply replyOrFailure(HttpExchange exchange) throws IOException {
    try {
      return reply(exchange);
    } catch (Refusal refusal) {
      return refusal.reply();
    } catch (IllegalArgumentException e) {
      return Reply.text(Refusal.BAD_REQUEST, String.valueOf(e.getMessage()));
    } catch (OutOfMemoryError _) {
      return Reply.text(
          Refusal.UNAVAILABLE, "Java ran out of memory: give it more, as with TALUS_OPTS=-Xmx8g");
    } catch (RuntimeException e) {
      return Reply.text(INTERNAL_ERROR, e.toString());
    }
  }

  private Reply reply(HttpExchange exchange) throws IOException {
    String path = gate.admit(exchange);
    String method = path.startsWith(CALLS) ? "POST" : "GET";
    if (!exchange.getRequestMethod().equals(method)) {
      exchange.getResponseHeaders().set("Allow", method);
      throw new Refusal(Refusal.WRONG_METHOD, "Use " + method + ".");
    }
    if (method.equals("GET")) {
      return PageFiles.read(path);
    }
    if (!"application/json".equals(exchange.getRequestHeaders().getFirst("Content-Type"))) {
      throw new Refusal(Refusal.WRONG_TYPE, "A call must be application/json.");
    }
    byte[] body = exchange.getRequestBody().readNBytes(MOST_BODY_BYTES + 1);
    if (body.length > MOST_BODY_BYTES) {
      throw new Refusal(Refusal.TOO_LARGE, "A call may have " + MOST_BODY_BYTES + " bytes.");
    }
    return calls.apply(path.substring(CALLS.length()), Request.parse(body));
  }

  @Override
  public void close() {
    http.stop(0);
  }
}
