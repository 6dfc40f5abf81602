import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import scala.jdk.javaapi.CollectionConverters;

/** Spark SQL with Hive support, on an embedded metastore. */
public class SparkEngine implements Referee.Engine {
  private static final DateTimeFormatter SECONDS = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss");
  private final SparkSession first = SparkSession.builder().enableHiveSupport().config("spark.sql.datetime.java8API.enabled", "true").getOrCreate();
  private SparkSession spark;

  @Override
  public void reset() {
    first.sparkContext().setLogLevel("ERROR");
    spark = first.newSession();
  }

  private static String json(Object value) {
    if (value instanceof Row row) return json(row.toSeq());
    if (value instanceof scala.collection.Seq<?> items)
      return CollectionConverters.asJava(items).stream().map(SparkEngine::json).collect(Collectors.joining(",", "[", "]"));
    if (value instanceof Instant instant) {
      LocalDateTime time = LocalDateTime.ofInstant(instant, ZoneId.systemDefault());
      return Referee.quote(SECONDS.format(time) + String.format(".%09d", time.getNano()).replaceAll("\\.?0*$", ""));
    }
    return value == null || value instanceof Number || value instanceof Boolean ? String.valueOf(value) : Referee.quote(value.toString());
  }

  @Override
  public List<String> run(String sql) {
    List<Row> rows = spark.sql(sql).collectAsList();
    return sql.startsWith("SET ") ? List.of() : rows.stream().map(SparkEngine::json).toList();
  }
}
