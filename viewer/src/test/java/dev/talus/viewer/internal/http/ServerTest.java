package dev.talus.viewer.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.Socket;
import java.net.SocketException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The guards, on a server whose calls know no world. */
class ServerTest {
  private static final String JSON = "Content-Type: application/json";

  private Server server;
  private String page;
  private String host;

  private void start(Duration deadline) throws IOException {
    server =
        new Server(
            0,
            deadline,
            (call, _) -> call.equals("vast") ? Reply.binary(new byte[32 << 20]) : Reply.json(call));
    page = server.url().getPath();
    host = "Host: " + server.url().getAuthority();
  }

  @BeforeEach
  void start() throws IOException {
    start(Duration.ofMinutes(1));
  }

  @AfterEach
  void stop() {
    server.close();
  }

  private Socket connect(String text) throws IOException {
    Socket socket = new Socket(server.url().getHost(), server.url().getPort());
    socket.setSoTimeout(30_000);
    socket.getOutputStream().write(text.getBytes(UTF_8));
    return socket;
  }

  private static String request(String line, String body, String... headers) {
    return "%s HTTP/1.1\r\nConnection: close\r\nContent-Length: %s\r\n%s\r\n\r\n%s"
        .formatted(line, body.length(), String.join("\r\n", headers), body);
  }

  /** Empty if the server hangs up. */
  private static String reply(Socket socket) throws IOException {
    try (socket) {
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    } catch (SocketException _) {
      return "";
    }
  }

  private String get(String path, String... headers) throws IOException {
    return reply(connect(request("GET " + path, "", headers)));
  }

  private String post(String path, String body, String... headers) throws IOException {
    return reply(connect(request("POST " + path, body, headers)));
  }

  @Test
  void everyFileAndCallNeedsTheToken() throws IOException {
    assertThat(server.url().toString()).matches("http://127\\.0\\.0\\.1:\\d+/[0-9a-f]{32}/");
    String almost = page.substring(0, 32) + (page.charAt(32) == '0' ? "1/" : "0/");
    for (String file : List.of("", "main.js", "style.css", "three/three.core.min.js")) {
      assertThat(get(page + file, host)).startsWith("HTTP/1.1 200");
      assertThat(get("/" + file, host)).startsWith("HTTP/1.1 403").doesNotContain(page);
      assertThat(get(almost + file, host)).startsWith("HTTP/1.1 403");
    }
    assertThat(post(page + "api/world", "{}", host, JSON)).startsWith("HTTP/1.1 200");
    assertThat(post(almost + "api/world", "{}", host, JSON)).startsWith("HTTP/1.1 403");

    String first = page;
    stop();
    start();
    assertThat(page).isNotEqualTo(first);
  }

  @Test
  void foreignHostsAndOriginsAreRefusedEvenWithTheToken() throws IOException {
    int port = server.url().getPort();
    assertThat(get(page, "Host: localhost:" + port, "Origin: http://localhost:" + port))
        .startsWith("HTTP/1.1 200");
    for (String header :
        List.of("Host: example.test:" + port, "Host: 127.0.0.1:1", "Accept: */*")) {
      assertThat(get(page, header)).startsWith("HTTP/1.1 403");
    }
    for (String header :
        List.of(
            "Origin: http://example.test",
            "Origin: http://127.0.0.1:1",
            "Origin: null",
            "Host: example.test")) {
      assertThat(get(page + "main.js", host, header)).startsWith("HTTP/1.1 403");
      assertThat(post(page + "api/world", "{}", host, JSON, header)).startsWith("HTTP/1.1 403");
    }
  }

  @Test
  void everyReplyHasTheProtectiveHeaders() throws IOException {
    for (String path : List.of(page, "/")) {
      assertThat(get(path, host).split("\r\n\r\n", -1)[0].toLowerCase(Locale.ROOT))
          .contains(
              "default-src 'none'",
              "frame-ancestors 'none'",
              "referrer-policy: no-referrer",
              "nosniff",
              "no-store")
          .doesNotContain("unsafe", "access-control");
    }
  }

  @Test
  void onlyThePagesFilesAreServed() throws IOException {
    for (String file :
        List.of(
            "../Viewer.class",
            "..%2fpage/main.js",
            "../page/main.js",
            "ui/",
            "three/../package.json",
            "none.js")) {
      assertThat(get(page + file, host)).as(file).startsWith("HTTP/1.1 404");
    }
  }

  @Test
  void callsAreSmallJsonPosts() throws IOException {
    String call = page + "api/world";
    assertThat(get(call, host)).startsWith("HTTP/1.1 405");
    assertThat(post(call, "{}", host, "Content-Type: text/plain")).startsWith("HTTP/1.1 415");
    assertThat(post(call, " ".repeat(17_000) + "{}", host, JSON)).startsWith("HTTP/1.1 413");
    for (String body : List.of("", "[]", "{", "[".repeat(16_000))) {
      assertThat(post(call, body, host, JSON)).startsWith("HTTP/1.1 400");
    }
    assertThat(get(page, host, "Padding: " + "x".repeat(70_000))).isEmpty();
  }

  @Test
  void stalledRequestsAndRepliesAreCutOff() throws IOException {
    stop();
    start(Duration.ofMillis(300));
    Socket unread = connect(request("POST " + page + "api/vast", "{}", host, JSON));
    // A byte of the reply shows that its deadline runs before that of the next two.
    var _ = unread.getInputStream().read();
    assertThat(reply(connect("GET " + page))).isEmpty();
    assertThat(
            reply(
                connect(
                    request("POST " + page + "api/world", "{}", host, JSON).replace("{}", "{"))))
        .isEmpty();
    assertThat(reply(unread).length()).isLessThan(32 << 20);
  }

  @Test
  void onlySoManyRequestsRunAtOnce() {
    Workers workers = new Workers(Duration.ofMinutes(1));
    Semaphore go = new Semaphore(0);
    for (int n = 0; n < Workers.MOST; n++) {
      workers.execute(go::acquireUninterruptibly);
    }
    assertThatThrownBy(() -> workers.execute(() -> {}))
        .isInstanceOf(RejectedExecutionException.class);
    go.release(Workers.MOST);
  }
}
