package quelea.common;

/** A string that {@code toString} hides, so that printing the settings does not reveal it. */
public record Secret(String value) {
  @Override
  public String toString() {
    return "(secret)";
  }
}
