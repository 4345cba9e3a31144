package dev.talus.io;

import dev.talus.io.internal.text.Hint;
import java.util.List;
import java.util.function.Supplier;

/**
 * How refusals and notes name an option. By default they name the Java method, as in {@code
 * withCell(10)}. A program that has its own flags or form fields can have them named instead, as
 * the {@code talus} command does.
 */
public interface Wording {
  /**
   * Spells one option.
   *
   * @param values the arguments of the setting's method, or none to give only its name. Each is a
   *     boolean, an enum constant, or text that holds a number or a placeholder such as "H".
   */
  String spell(Setting setting, List<Object> values);

  /** What stands between two options that are to be given together. */
  String separator();

  /**
   * Runs a job with this wording. It holds for the calls that the job makes on the calling thread,
   * and for no others.
   */
  default <T> T during(Supplier<T> job) {
    return ScopedValue.where(Hint.WORDING, this).call(job::get);
  }
}
