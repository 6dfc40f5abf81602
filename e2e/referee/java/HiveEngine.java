import java.io.IOException;
import java.lang.reflect.Field;
import java.math.BigDecimal;
import java.net.Socket;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.StringJoiner;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.hdfs.server.datanode.DataNode;
import org.apache.hadoop.hdfs.server.namenode.NameNode;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.HiveMetaStore;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Schema;
import org.apache.hadoop.metrics2.lib.DefaultMetricsSystem;
import org.apache.hive.service.cli.CLIService;
import org.apache.hive.service.cli.operation.SQLOperation;
import org.apache.hive.service.server.HiveServer2;

/** HDFS, a metastore and HiveServer2 in one process, as its site files describe them, asked through JDBC. */
public class HiveEngine implements Referee.Engine {
  private final HiveServer2 server;
  private final String url;
  private Connection connection;

  public HiveEngine() throws Exception {
    startHdfs(new HdfsConfiguration());
    HiveConf conf = new HiveConf();
    startMetastore(conf.get("hive.metastore.port"));
    server = new HiveServer2();
    server.init(conf);
    server.start();
    String port = conf.get("hive.server2.thrift.port");
    await(port);
    Class.forName("org.apache.hive.jdbc.HiveDriver");
    url = "jdbc:hive2://127.0.0.1:" + port;
  }

  private static void startHdfs(Configuration conf) throws Exception {
    DefaultMetricsSystem.setMiniClusterMode(true);
    NameNode.format(conf);
    NameNode.createNameNode(new String[0], conf);
    DataNode node = DataNode.createDataNode(new String[0], conf);
    while (!node.isDatanodeFullyStarted()) Thread.sleep(50);
    FileSystem.mkdirs(FileSystem.get(conf), new Path("/tmp"), new FsPermission((short) 0777));
  }

  private static void startMetastore(String port) throws Exception {
    new Thread(() -> {
      try {
        HiveMetaStore.main(new String[] {"-p", port});
      } catch (Throwable error) {
        error.printStackTrace();
        System.exit(1);
      }
    }).start();
    await(port);
  }

  private static void await(String port) throws InterruptedException {
    while (true) {
      try {
        new Socket("127.0.0.1", Integer.parseInt(port)).close();
        return;
      } catch (IOException notYet) {
        Thread.sleep(100);
      }
    }
  }

  @Override
  public void reset() throws SQLException {
    if (connection != null) connection.close();
    connection = DriverManager.getConnection(url, System.getProperty("user.name"), "");
  }

  @Override
  public List<String> run(String sql) throws SQLException {
    List<String> rows = new ArrayList<>();
    try (Statement statement = connection.createStatement()) {
      if (!statement.execute(sql)) return rows;
      ResultSet result = statement.getResultSet();
      int columns = result.getMetaData().getColumnCount();
      while (result.next()) {
        StringJoiner row = new StringJoiner(",", "[", "]");
        for (int i = 1; i <= columns; i++) row.add(json(result.getString(i), result.getMetaData().getColumnType(i)));
        rows.add(row.toString());
      }
    }
    return rows;
  }

  @Override
  public List<String> runTyped(String sql) throws Exception {
    List<String> rows = new ArrayList<>();
    try (Statement statement = connection.createStatement()) {
      ResultSet result = statement.executeQuery(sql);
      List<FieldSchema> columns = openSchema().getFieldSchemas();
      StringJoiner types = new StringJoiner(",", "[", "]");
      for (FieldSchema column : columns) types.add(Referee.quote(column.getType()));
      rows.add(types.toString());
      while (result.next()) {
        StringJoiner row = new StringJoiner(",", "[", "]");
        for (int i = 1; i <= columns.size(); i++) {
          Object cell = result.getObject(i);
          if (cell instanceof byte[]) cell = Base64.getEncoder().encodeToString((byte[]) cell);
          row.add(cell == null ? "null" : Referee.quote(text(cell)));
        }
        rows.add(row.toString());
      }
    }
    return rows;
  }

  private static String text(Object cell) {
    return cell instanceof BigDecimal ? ((BigDecimal) cell).toPlainString() : cell.toString();
  }

  /** The schema of the one open query. It comes from the server, since JDBC does not say what an array holds. */
  private Schema openSchema() throws ReflectiveOperationException {
    CLIService service = (CLIService) server.getServices().stream().filter(s -> s instanceof CLIService).findAny().get();
    Field field = SQLOperation.class.getDeclaredField("driver");
    field.setAccessible(true);
    Object driver = field.get(service.getSessionManager().getOperations().iterator().next());
    return (Schema) driver.getClass().getMethod("getSchema").invoke(driver);
  }

  private static String json(String text, int type) {
    if (text == null) return "null";
    if (type == Types.TIMESTAMP) return Referee.quote(text.replaceAll("\\.0$", ""));
    return type == Types.VARCHAR || type == Types.DATE ? Referee.quote(text) : text;
  }
}
