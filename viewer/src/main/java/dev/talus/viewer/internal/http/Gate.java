package dev.talus.viewer.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import java.net.URI;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/**
 * Admits only the viewer's own page. The token is the first part of every path, so the page's
 * relative addresses carry it. A cookie would go to every other port of this host too.
 */
final class Gate {
  private static final int TOKEN_BYTES = 16;
  private static final int DEFAULT_PORT = 80;

  private final String prefix;
  private final String portSuffix;

  Gate(int port) {
    byte[] token = new byte[TOKEN_BYTES];
    new SecureRandom().nextBytes(token);
    prefix = "/" + HexFormat.of().formatHex(token) + "/";
    portSuffix = port == DEFAULT_PORT ? "" : ":" + port;
  }

  URI url() {
    return URI.create("http://127.0.0.1" + portSuffix + prefix);
  }

  /** Returns the path after the token, or refuses the request. */
  String admit(HttpExchange exchange) {
    Headers headers = exchange.getRequestHeaders();
    String host =
        String.join(",", headers.getOrDefault("Host", List.of())).toLowerCase(Locale.ROOT);
    if (!host.equals("127.0.0.1" + portSuffix) && !host.equals("localhost" + portSuffix)) {
      throw new Refusal(
          Refusal.FORBIDDEN,
          "The viewer answers only to 127.0.0.1 and localhost, on its own port.");
    }
    if (!headers.getOrDefault("Origin", List.of()).stream().allMatch(("http://" + host)::equals)) {
      throw new Refusal(Refusal.FORBIDDEN, "The viewer answers only its own page.");
    }
    String path = Objects.requireNonNullElse(exchange.getRequestURI().getRawPath(), "");
    String given = path.substring(0, Math.min(path.length(), prefix.length()));
    if (!MessageDigest.isEqual(prefix.getBytes(UTF_8), given.getBytes(UTF_8))) {
      throw new Refusal(
          Refusal.FORBIDDEN,
          "Open the whole URL that talus view printed, with its last slash. It is new at every start.");
    }
    return path.substring(prefix.length());
  }
}
