package dev.talus.internal.kernel.jit;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.lang.reflect.UndeclaredThrowableException;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;

/**
 * A method that uses vectors, and scratch data to call it with.
 *
 * <p>It is called through a handle, where a lambda would be plainer. C2 may inline the method into
 * a lambda, which then runs compiled while the method that queries call never is.
 */
public final class Stage {
  /** The largest count that a stage is given. */
  public static final int MOST = 512;

  /** The JDK gives a handle code of its own after 127 calls, and C2 could inline into that too. */
  private static final int CALLS_A_HANDLE = 120;

  private final String name;
  private final MethodHandle method;
  private final IntFunction<List<Object>> arguments;

  /**
   * Takes the one method of a name.
   *
   * @param arguments for a count of lanes, which is whole vectors of floats up to {@link #MOST}.
   *     They have exactly the parameters' types, and start with the receiver if there is one
   */
  public Stage(Class<?> owner, String method, IntFunction<List<Object>> arguments) {
    this.name = owner.getSimpleName() + "." + method;
    this.method = find(owner, method);
    this.arguments = arguments;
  }

  private static MethodHandle find(Class<?> owner, String name) {
    Method method =
        Arrays.stream(owner.getDeclaredMethods())
            .filter(declared -> declared.getName().equals(name))
            .findAny()
            .orElseThrow(() -> new NoSuchMethodError(owner.getName() + "." + name));
    try {
      MethodHandle handle =
          MethodHandles.privateLookupIn(owner, MethodHandles.lookup()).unreflect(method);
      return handle.asType(handle.type().generic().changeReturnType(void.class));
    } catch (IllegalAccessException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }

  String name() {
    return name;
  }

  /** Some calls, to be run once. They allocate only what the method does. */
  Runnable newRound(int lanes) {
    MethodHandle fresh = method.asSpreader(Object[].class, method.type().parameterCount());
    // Short and long loops both, so that the compiler is surprised by neither.
    Object[] most = arguments.apply(MOST).toArray();
    Object[][] few = {arguments.apply(lanes).toArray(), arguments.apply(2 * lanes).toArray()};
    return () -> {
      try {
        for (int call = 0; call < CALLS_A_HANDLE; call++) {
          fresh.invokeExact(call % 32 == 0 ? most : few[call & 1]);
        }
      } catch (RuntimeException | Error e) {
        throw e;
      } catch (Throwable e) {
        throw new UndeclaredThrowableException(e);
      }
    };
  }
}
