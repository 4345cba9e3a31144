package dev.talus.viewer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.Map;

/** Calls a viewer as its page does. */
final class Client {
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  final JsonObject world;
  private final URI url;
  private String opening = "";

  Client(Viewer viewer) {
    url = viewer.url();
    world = json("world", Map.of()).getAsJsonObject();
    opening = world.get("opening").getAsString();
  }

  HttpResponse<byte[]> call(String name, Map<String, ?> fields) {
    Map<String, Object> all = new HashMap<>(fields);
    all.put("opening", opening);
    HttpRequest request =
        HttpRequest.newBuilder(url.resolve("api/" + name))
            .header("Content-Type", "application/json")
            .POST(HttpRequest.BodyPublishers.ofString(new Gson().toJson(all)))
            .build();
    return HTTP.sendAsync(request, HttpResponse.BodyHandlers.ofByteArray()).join();
  }

  ByteBuffer bytes(String name, Map<String, ?> fields) {
    HttpResponse<byte[]> reply = call(name, fields);
    assertThat(reply.statusCode()).as(() -> new String(reply.body(), UTF_8)).isEqualTo(200);
    return ByteBuffer.wrap(reply.body()).order(ByteOrder.LITTLE_ENDIAN);
  }

  JsonElement json(String name, Map<String, ?> fields) {
    return JsonParser.parseString(UTF_8.decode(bytes(name, fields)).toString());
  }

  void assertRefuses(String name, Map<String, ?> fields, int status, String words) {
    HttpResponse<byte[]> reply = call(name, fields);
    assertThat(new String(reply.body(), UTF_8)).contains(words);
    assertThat(reply.statusCode()).isEqualTo(status);
  }
}
