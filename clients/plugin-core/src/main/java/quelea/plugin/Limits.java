package quelea.plugin;

/** The length limits of the service's API, which counts characters as code points. */
final class Limits {
  static final int NAME = 32;
  static final int PROXY_ID = 64;
  static final int LOCALE = 64;
  static final int SERVER = 128;
  static final int DETAIL = 256;
  static final int DETAIL_ARGUMENTS = 8;
  static final int PREFIX = 256;
  static final int LINE = 1024;
  static final int CHAT_COMMAND = 64;

  private Limits() {}

  static boolean fits(String text, int limit) {
    return !text.isEmpty() && text.codePointCount(0, text.length()) <= limit;
  }

  static String cut(String text, int limit) {
    return text.isEmpty() || fits(text, limit) ? text : text.substring(0, text.offsetByCodePoints(0, limit));
  }

  static boolean isName(String name) {
    return fits(name, NAME) && name.matches("(?!(?:\\p{Z}|\\uFEFF)*$)[^\\p{Cc}\\p{Cs}]*");
  }
}
