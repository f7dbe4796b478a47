package quelea.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import quelea.client.model.SnapshotEntry;

/** The number that stands for a roster, as the protocol defines it. */
final class RosterDigest {
  private RosterDigest() {}

  static long of(List<SnapshotEntry> roster) {
    MessageDigest sha1;
    try {
      sha1 = MessageDigest.getInstance("SHA-1");
    } catch (NoSuchAlgorithmException impossible) {
      throw new IllegalStateException("Every Java platform has SHA-1", impossible);
    }
    return roster.stream()
        .map(entry -> sha1.digest(textOf(entry).getBytes(UTF_8)))
        .mapToLong(hash -> Integer.toUnsignedLong(ByteBuffer.wrap(hash).getInt()))
        .sum();
  }

  private static String textOf(SnapshotEntry entry) {
    return Stream.of(
            entry.getId(),
            entry.getName(),
            entry.getConnectionId(),
            entry.getServer(),
            entry.getLocale(),
            entry.getPermissions() == null ? null : String.join(",", entry.getPermissions()),
            entry.getPrefix())
        .map(field -> Objects.toString(field, ""))
        .collect(Collectors.joining("\n"));
  }
}
