import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.Driver;
import org.apache.hadoop.hive.ql.processors.CommandProcessorResponse;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.hadoop.hive.serde2.DelimitedJSONSerDe;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.SerDeUtils;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;

/** Apache Hive's own parser, planner and local MapReduce, on an embedded metastore. */
public class HiveEngine implements Referee.Engine {
  /** Renders each fetched row as a JSON array. */
  public static class JsonRows extends DelimitedJSONSerDe {
    public JsonRows() throws SerDeException {}

    @Override
    public Writable doSerialize(Object row, ObjectInspector inspector) {
      StructObjectInspector struct = (StructObjectInspector) inspector;
      StringJoiner json = new StringJoiner(",", "[", "]");
      for (StructField field : struct.getAllStructFieldRefs())
        json.add(SerDeUtils.getJSONString(struct.getStructFieldData(row, field), field.getFieldObjectInspector()));
      return new Text(json.toString());
    }
  }

  /** Without its native library, Hadoop starts a chmod process for every file, which is most of a small job's time. */
  public static class QuickDisk extends LocalFileSystem {
    public QuickDisk() {
      super(new RawLocalFileSystem() {
        @Override
        public void setPermission(Path path, FsPermission mode) throws IOException {
          String owner = mode.getUserAction().SYMBOL, group = mode.getGroupAction().SYMBOL, other = mode.getOtherAction().SYMBOL;
          Files.setPosixFilePermissions(pathToFile(path).toPath(), java.nio.file.attribute.PosixFilePermissions.fromString(owner + group + other));
        }
      });
    }
  }

  private final HiveConf conf = new HiveConf(SessionState.class);

  HiveEngine(String scratch) throws Exception {
    Map.ofEntries(
        Map.entry("javax.jdo.option.ConnectionURL", "jdbc:derby:memory:metastore;create=true"),
        Map.entry("datanucleus.schema.autoCreateAll", "true"),
        Map.entry("datanucleus.connectionPoolingType", "DBCP"),
        Map.entry("fs.file.impl", QuickDisk.class.getName()),
        Map.entry("hadoop.tmp.dir", scratch + "/hadoop"),
        Map.entry("hive.auto.convert.join", "false"),
        Map.entry("hive.cbo.enable", "false"),
        Map.entry("hive.exec.counters.pull.interval", "5"),
        Map.entry("hive.exec.scratchdir", scratch + "/scratch"),
        Map.entry("hive.exec.submit.local.task.via.child", "false"),
        Map.entry("hive.fetch.output.serde", JsonRows.class.getName()),
        Map.entry("hive.hmshandler.retry.attempts", "1"),
        Map.entry("hive.merge.mapfiles", "false"), // the merge job fails in this embedded set-up
        Map.entry("hive.metastore.schema.verification", "false"),
        Map.entry("hive.metastore.warehouse.dir", scratch + "/warehouse"),
        Map.entry("hive.stats.autogather", "false"),
        Map.entry("mapreduce.framework.name", "local"),
        Map.entry("mapreduce.jobtracker.staging.root.dir", scratch + "/staging"),
        Map.entry("mapreduce.task.io.sort.mb", "8")
    ).forEach(conf::set);
    // Loaded here because a class missing inside Driver hangs it.
    Class.forName("org.apache.hadoop.hive.ql.exec.FunctionRegistry");
    SessionState.start(new SessionState(conf)).setIsSilent(true);
  }

  @Override
  public List<String> run(String sql) throws Exception {
    List<String> rows = new ArrayList<>();
    if (sql.startsWith("SET ")) {
      String[] setting = sql.substring(4).split("=", 2);
      conf.set(setting[0].trim(), setting[1].trim());
      return rows;
    }
    if (sql.startsWith("ADD FILE ")) {
      SessionState.get().add_resource(SessionState.ResourceType.FILE, sql.substring(9));
      return rows;
    }
    Driver driver = new Driver(conf);
    try {
      CommandProcessorResponse response = driver.run(sql);
      if (response.getResponseCode() != 0) throw new IllegalStateException(response.getErrorMessage());
      for (List<String> page = new ArrayList<>(); driver.getResults(page); page.clear())
        for (String row : page) rows.add(row.startsWith("[") ? row : "[" + Referee.quote(row) + "]");
    } finally {
      driver.close();
    }
    return rows;
  }
}
