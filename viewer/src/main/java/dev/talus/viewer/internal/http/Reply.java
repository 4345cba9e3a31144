package dev.talus.viewer.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonNull;
import com.google.gson.JsonPrimitive;
import com.google.gson.JsonSerializer;
import com.google.gson.LongSerializationPolicy;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** A whole response, ready to be sent. */
public final class Reply {
  private static final int OK = 200;

  private static final JsonSerializer<Number> FINITE_OR_NULL =
      (number, _, _) ->
          Double.isFinite(number.doubleValue()) ? new JsonPrimitive(number) : JsonNull.INSTANCE;

  private static final Gson GSON =
      new GsonBuilder()
          .serializeNulls()
          .setLongSerializationPolicy(LongSerializationPolicy.STRING)
          .registerTypeAdapter(double.class, FINITE_OR_NULL)
          .registerTypeAdapter(Double.class, FINITE_OR_NULL)
          .create();

  final int status;
  final String type;
  final byte[] body;

  private Reply(int status, String type, byte[] body) {
    this.status = status;
    this.type = type;
    this.body = body;
  }

  /** JSON has no NaN, and JavaScript no longs, so they become null and strings. */
  public static Reply json(@Nullable Object value) {
    return of("application/json", GSON.toJson(value).getBytes(UTF_8));
  }

  /** Fills an array for {@link #binary}, in the byte order of the page's typed arrays. */
  public static ByteBuffer writer(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  public static Reply binary(byte[] bytes) {
    return of("application/octet-stream", bytes);
  }

  static Reply of(String type, byte[] body) {
    return new Reply(OK, type, body);
  }

  static Reply text(int status, String message) {
    return new Reply(status, "text/plain; charset=utf-8", message.getBytes(UTF_8));
  }
}
