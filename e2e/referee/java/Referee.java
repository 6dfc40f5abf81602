import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.util.Collections;
import java.util.List;
import java.util.Scanner;

/** Reads NUL-ended statements from stdin, and answers each with one line: {"rows": [...]} or {"error": "..."}. */
public class Referee {
  /** One SQL engine. */
  interface Engine {
    /** Starts a session with no settings. */
    void reset() throws Exception;

    /** Runs one statement, and returns its rows as JSON arrays. */
    List<String> run(String sql) throws Exception;

    /** Runs one query, and returns a row of its types and then its rows, with each cell as text. */
    default List<String> runTyped(String sql) throws Exception {
      throw new UnsupportedOperationException("only Hive tells its types");
    }
  }

  static String quote(String text) {
    StringBuilder json = new StringBuilder("\"");
    for (char c : text.toCharArray()) json.append(c < ' ' || c == '"' || c == '\\' ? String.format("\\u%04x", (int) c) : c);
    return json.append('"').toString();
  }

  /** "CD folder" starts a session as if the engine had been started in that folder. "TYPED query" asks for types. */
  private static List<String> run(Engine engine, String sql) throws Exception {
    if (sql.startsWith("TYPED ")) return engine.runTyped(sql.substring(6));
    if (!sql.startsWith("CD ")) return engine.run(sql);
    System.setProperty("user.dir", sql.substring(3));
    engine.reset();
    return Collections.emptyList();
  }

  public static void main(String[] args) {
    try {
      serve(args[0]);
    } catch (Throwable error) {
      error.printStackTrace();
    }
    Runtime.getRuntime().halt(0);
  }

  private static void serve(String engineClass) throws Exception {
    PrintStream out = new PrintStream(new FileOutputStream(FileDescriptor.out), true, "UTF-8");
    System.setOut(System.err);
    Engine engine = (Engine) Class.forName(engineClass).getConstructor().newInstance();
    engine.reset();
    Scanner statements = new Scanner(System.in, "UTF-8").useDelimiter("\0");
    while (statements.hasNext()) {
      String sql = statements.next().trim();
      if (sql.isEmpty()) continue;
      try {
        out.println("{\"rows\": " + run(engine, sql) + "}");
      } catch (Throwable error) {
        error.printStackTrace();
        out.println("{\"error\": " + quote(error.toString()) + "}");
      }
    }
  }
}
