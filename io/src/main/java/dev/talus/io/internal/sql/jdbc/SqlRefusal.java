package dev.talus.io.internal.sql.jdbc;

import dev.talus.io.Setting;
import dev.talus.io.SqlRegionException.Reason;
import dev.talus.io.internal.text.Hint;
import java.io.IOException;

/** What a database holds does not allow the job. */
public final class SqlRefusal extends IOException {
  private static final long serialVersionUID = 1;

  private final Reason reason;

  public SqlRefusal(Reason reason, String message) {
    super(message);
    this.reason = reason;
  }

  public static SqlRefusal damaged(String region, String what) {
    return new SqlRefusal(
        Reason.DAMAGED,
        "region '%s' is damaged: %s; push its world with %s to mend it"
            .formatted(region, what, Hint.of(Setting.FORCE, true)));
  }

  public Reason reason() {
    return reason;
  }
}
