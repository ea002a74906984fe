package io.ladle.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigInteger;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import org.apache.commons.lang3.StringUtils;

/** Makes short names for things whose own names are long, or are not fit for a file. */
public final class Digest {
  private static final int BYTES = 12;

  private Digest() {}

  /** Returns 24 hexadecimal digits. Stored names depend on them, so they must never change. */
  public static String of(Object... parts) {
    try {
      byte[] hash =
          MessageDigest.getInstance("SHA-256")
              .digest(StringUtils.join(parts, '\0').getBytes(UTF_8));
      return StringUtils.leftPad(
          new BigInteger(1, Arrays.copyOf(hash, BYTES)).toString(16), 2 * BYTES, '0');
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError(e);
    }
  }
}
