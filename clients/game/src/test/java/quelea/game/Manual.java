package quelea.game;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;

/** Compiles the classes that the pages in docs show. */
public final class Manual {
  private Manual() {}

  public static Class<?> compile(String page, String name, Path folder) throws Exception {
    var text = Files.readString(Path.of(System.getProperty("quelea.root"), "docs", page));
    var block = Pattern.compile("```java\n([^`]*class " + name + "\\b[^`]*)```").matcher(text);
    assertThat(block.find()).isTrue();
    var source = Files.writeString(folder.resolve(name + ".java"), block.group(1));
    String[] arguments = {"-Werror", "-proc:none", "-cp", System.getProperty("java.class.path"), source.toString()};
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments)).isZero();
    return new URLClassLoader(new URL[] {folder.toUri().toURL()}, Manual.class.getClassLoader()).loadClass(name);
  }
}
