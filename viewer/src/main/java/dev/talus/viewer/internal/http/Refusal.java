package dev.talus.viewer.internal.http;

/** Ends a request with an HTTP status, and a sentence for the user. */
public final class Refusal extends RuntimeException {
  public static final int BAD_REQUEST = 400;
  public static final int FORBIDDEN = 403;
  public static final int NOT_FOUND = 404;
  public static final int WRONG_METHOD = 405;

  /** Another process has changed what the request was about. */
  public static final int CONFLICT = 409;

  /** The folder holds no world any more. */
  public static final int GONE = 410;

  /** The folder holds another world than the page shows. */
  public static final int REPLACED = 412;

  public static final int TOO_LARGE = 413;
  public static final int WRONG_TYPE = 415;
  public static final int UNAVAILABLE = 503;

  private static final long serialVersionUID = 1;

  private final int status;

  public Refusal(int status, String message) {
    super(message);
    this.status = status;
  }

  Reply reply() {
    return Reply.text(status, String.valueOf(getMessage()));
  }
}
