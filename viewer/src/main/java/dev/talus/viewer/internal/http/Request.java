package dev.talus.viewer.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonPrimitive;
import com.google.gson.Strictness;
import org.jspecify.annotations.Nullable;

/** The JSON object that came with a call. A missing or unfit field is refused by name. */
public final class Request {
  private static final Gson GSON = new GsonBuilder().setStrictness(Strictness.STRICT).create();

  /** In metres, and beyond everything that a world can hold. */
  private static final double FARTHEST = 1e16;

  private final JsonObject fields;

  private Request(JsonObject fields) {
    this.fields = fields;
  }

  static Request parse(byte[] body) {
    try {
      if (GSON.fromJson(new String(body, UTF_8), JsonElement.class) instanceof JsonObject object) {
        return new Request(object);
      }
      throw unfit("The request", "a JSON object");
    } catch (JsonParseException _) {
      throw unfit("The request", "JSON");
    }
  }

  public String text(String name) {
    if (fields.get(name) instanceof JsonPrimitive value && value.isString()) {
      return value.getAsString();
    }
    throw unfit(name, "a text");
  }

  /** False unless it is given. */
  public boolean flag(String name) {
    return new JsonPrimitive(true).equals(fields.get(name));
  }

  public double number(String name, double least, double most) {
    return number(name, fields.get(name), least, most);
  }

  public double metres(String name) {
    return number(name, -FARTHEST, FARTHEST);
  }

  /** Three lengths in metres. */
  public double[] vector(String name) {
    if (fields.get(name) instanceof JsonArray array && array.size() == 3) {
      return array.asList().stream()
          .mapToDouble(part -> number(name, part, -FARTHEST, FARTHEST))
          .toArray();
    }
    throw unfit(name, "three numbers");
  }

  /** A whole number that is not negative. It may be written as a string. */
  public long whole(String name) {
    return whole(name, fields.get(name));
  }

  public long[] wholes(String name, int most) {
    if (fields.get(name) instanceof JsonArray array && array.size() <= most) {
      return array.asList().stream().mapToLong(item -> whole(name, item)).toArray();
    }
    throw unfit(name, "a list of at most " + most + " numbers");
  }

  private static double number(
      String name, @Nullable JsonElement element, double least, double most) {
    if (element instanceof JsonPrimitive value && value.isNumber()) {
      double number = value.getAsDouble();
      if (number >= least && number <= most) {
        return number;
      }
    }
    throw unfit(name, "a number from " + least + " to " + most);
  }

  private static long whole(String name, @Nullable JsonElement element) {
    if (element instanceof JsonPrimitive value && value.getAsString().matches("\\d{1,19}")) {
      return Long.parseLong(value.getAsString());
    }
    throw unfit(name, "a whole number");
  }

  private static Refusal unfit(String name, String wanted) {
    return new Refusal(Refusal.BAD_REQUEST, name + " must be " + wanted + ".");
  }
}
