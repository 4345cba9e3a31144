package dev.talus.viewer.internal.http;

import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.regex.Pattern;

/** The page's own files and three.js, from the class path. */
final class PageFiles {
  private static final String PAGE = "/dev/talus/viewer/page/";
  private static final String THREE_PATH = "three/";
  private static final String THREE = "/META-INF/resources/webjars/three/0.181.1/build/";

  /** Plain words only, so that no path leads out of those two folders. */
  private static final Pattern NAME = Pattern.compile("([a-z]+/)?[a-z-]+(\\.[a-z]+){1,3}");

  private static final Map<String, String> TYPES =
      Map.of(
          "html", "text/html; charset=utf-8",
          "css", "text/css; charset=utf-8",
          "js", "text/javascript; charset=utf-8",
          "svg", "image/svg+xml");

  private PageFiles() {}

  static Reply read(String path) throws IOException {
    String name = path.isEmpty() ? "index.html" : path;
    String type = TYPES.get(name.substring(name.lastIndexOf('.') + 1));
    if (type != null && NAME.matcher(name).matches()) {
      String resource =
          name.startsWith(THREE_PATH) ? THREE + name.substring(THREE_PATH.length()) : PAGE + name;
      try (InputStream file = PageFiles.class.getResourceAsStream(resource)) {
        if (file != null) {
          return Reply.of(type, file.readAllBytes());
        }
      }
    }
    throw new Refusal(Refusal.NOT_FOUND, "There is no such file.");
  }
}
