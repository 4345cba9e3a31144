package dev.talus.io.internal.sql.jdbc;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.regex.Pattern;

/** Drivers quote URLs in their messages, and a URL may hold a password. */
public final class Passwords {
  private static final Pattern IN_URL =
      Pattern.compile("(?i)(?<=password=|pwd=)[^&]*|(?<=//)[^\\s?]*:[^\\s]*(?=@)");

  private Passwords() {}

  public static String hide(String text) {
    return IN_URL.matcher(text).replaceAll("***");
  }

  /** Whether a stack trace of the failure would show one. */
  public static boolean showIn(Throwable failure) {
    StringWriter trace = new StringWriter();
    failure.printStackTrace(new PrintWriter(trace));
    return IN_URL.matcher(trace.toString()).find();
  }
}
