package quelea.plugin;

/** A text that does not show when whatever holds it is printed. */
record Secret(String value) {
  @Override
  public String toString() {
    return "(secret)";
  }
}
