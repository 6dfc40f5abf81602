import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Scanner;

/** Reads NUL-ended statements from stdin, and answers each with one line: {"rows": [...]} or {"error": "..."}. */
public class Referee {
  /** Runs one statement, and returns its rows as JSON arrays. */
  interface Engine {
    List<String> run(String sql) throws Exception;
  }

  static String quote(String text) {
    StringBuilder json = new StringBuilder("\"");
    for (char c : text.toCharArray()) json.append(c < ' ' || c == '"' || c == '\\' ? String.format("\\u%04x", (int) c) : c);
    return json.append('"').toString();
  }

  public static void main(String[] args) throws Exception {
    PrintStream out = new PrintStream(new FileOutputStream(FileDescriptor.out), true, StandardCharsets.UTF_8);
    System.setOut(System.err);
    Engine engine = args[0].equals("hive") ? new HiveEngine(args[1]) : new SparkEngine(args[1]);
    Scanner statements = new Scanner(System.in, StandardCharsets.UTF_8).useDelimiter("\0");
    while (statements.hasNext()) {
      String sql = statements.next().strip();
      if (sql.isEmpty()) continue;
      try {
        out.println("{\"rows\": " + engine.run(sql) + "}");
      } catch (Throwable error) {
        error.printStackTrace();
        out.println("{\"error\": " + quote(error.toString()) + "}");
      }
    }
    System.exit(0);
  }
}
