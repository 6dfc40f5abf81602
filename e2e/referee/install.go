//go:build !js

package referee

import (
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// An installation is the site files and commands of one engine, in a folder of its own.
type installation struct {
	dir, zone, user string
	tools           string // has the folders java8, hive2, hive3 and hive4
	referee         string // the command that starts it
	errs            []error
}

func (in *installation) write(name, format string, args ...any) {
	path := filepath.Join(in.dir, name)
	in.errs = append(in.errs, os.MkdirAll(filepath.Dir(path), 0o777),
		os.WriteFile(path, fmt.Appendf(nil, format, args...), 0o777))
}

func (in *installation) command(name, line string) {
	in.write("bin/"+name, "#!/usr/bin/env bash\nexec %s\n", line)
}

// site writes settings, given as lines of a name and a value.
func (in *installation) site(name, format string, args ...any) {
	var properties strings.Builder
	for line := range strings.Lines(strings.TrimSpace(fmt.Sprintf(format, args...))) {
		name, value, _ := strings.Cut(strings.TrimSpace(line), " ")
		fmt.Fprintf(&properties, "<property><name>%s</name><value>%s</value></property>\n", name, value)
	}
	in.write("conf/"+name, "<configuration>\n%s</configuration>\n", properties.String())
}

func (in *installation) compile(javac, classpath, engine string) {
	command := exec.Command(javac, "-J-XX:TieredStopAtLevel=1", "-nowarn", "-proc:none", "-cp", classpath,
		"-d", "../conf",
		"Referee.java", "QuickDisk.java", engine+".java")
	command.Dir = filepath.Join(in.dir, "java")
	if out, err := command.CombinedOutput(); err != nil {
		in.errs = append(in.errs, fmt.Errorf("javac: %w\n%s", err, out))
	}
}

func (in *installation) freePort() int {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		in.errs = append(in.errs, err)
		return 0
	}
	in.errs = append(in.errs, listener.Close())
	return listener.Addr().(*net.TCPAddr).Port
}

func (in *installation) javaFlags() string {
	return fmt.Sprintf("-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=256m -XX:+UseSerialGC -Duser.timezone=%s "+
		"-Djava.io.tmpdir=%s -Dderby.stream.error.file=%[2]s/derby.log", in.zone, in.dir)
}

func (in *installation) classpath(version string) string {
	jars := filepath.Join(in.tools, version)
	first, _ := filepath.Glob(jars + "/hive-exec-*[0-9].jar") // as Hive's own script has it; the pattern is valid
	return strings.Join(append(append([]string{in.dir + "/conf"}, first...), jars+"/*"), ":")
}

// hive leaves every setting that bears on a result as Hive has it. Those here say where things
// are, and spare small jobs their waits and their processes.
func (in *installation) hive(version string) error {
	metastore, server := in.freePort(), in.freePort()
	in.site("core-site.xml", `
		fs.defaultFS hdfs://127.0.0.1:%d
		fs.file.impl QuickDisk
		hadoop.tmp.dir %s/hadoop
		hadoop.proxyuser.%s.hosts *
		hadoop.proxyuser.%[3]s.groups *`, in.freePort(), in.dir, in.user)
	in.site("hdfs-site.xml", `
		dfs.replication 1
		dfs.namenode.edits.noeditlogchannelflush true
		dfs.client.block.write.locateFollowingBlock.initial.delay.ms 10
		dfs.client.block.write.locateFollowingBlock.retries 12
		dfs.namenode.http-address %s
		dfs.datanode.address %[1]s
		dfs.datanode.http.address %[1]s
		dfs.datanode.ipc.address %[1]s`, "127.0.0.1:0")
	for _, page := range []string{"hdfs", "datanode", "static"} { // HDFS insists on its web pages, which its jar lacks
		in.write("conf/webapps/"+page+"/index.html", "")
	}
	in.site("mapred-site.xml", `
		mapreduce.jobtracker.staging.root.dir %s/staging
		mapreduce.task.io.sort.mb 8`, in.dir)
	in.site("hive-site.xml", `
		javax.jdo.option.ConnectionURL jdbc:derby:memory:/metastore;create=true
		datanucleus.schema.autoCreateAll true
		datanucleus.autoStartMechanism Classes
		datanucleus.autoStartClassNames %[3]s.MPartitionColumnStatistics,%[3]s.MTableColumnStatistics
		hive.metastore.schema.verification false
		hive.metastore.port %[1]d
		hive.metastore.uris thrift://127.0.0.1:%[1]d
		hive.metastore.thrift.bind.host 127.0.0.1
		hive.server2.thrift.port %[2]d
		hive.server2.thrift.bind.host 127.0.0.1
		hive.server2.webui.port 0
		hive.server2.long.polling.timeout 1000ms
		hive.server2.logging.operation.enabled false
		hive.exec.counters.pull.interval 5
		hive.exec.submit.local.task.via.child false`, metastore, server, "org.apache.hadoop.hive.metastore.model")
	in.write("conf/hive-log4j2.properties",
		"appender.err.type=Console\nappender.err.name=err\nappender.err.target=SYSTEM_ERR\n"+
			"rootLogger.level=ERROR\nrootLogger.appenderRef.err.ref=err\n")

	java := func(version, class string) string {
		return fmt.Sprintf("%s/java8/bin/java -Xmx3g %s -Dlog4j.configurationFile=hive-log4j2.properties -cp '%s' %s",
			in.tools, in.javaFlags(), in.classpath(version), class)
	}
	in.command("hive", java(version, `org.apache.hadoop.hive.cli.CliDriver "$@"`))
	in.command("hdfs", java(version, `org.apache.hadoop.fs.FsShell "${@:2}"`))
	// Maven has no Beeline 4, so that server gets 3.1's. The port stands for the usual one.
	client := strings.Replace(version, Hive4, Hive3, 1)
	in.command("beeline",
		java(client, fmt.Sprintf(`org.apache.hive.beeline.BeeLine "${@/localhost:10000/127.0.0.1:%d}"`, server)))
	in.referee = java(version, "Referee HiveEngine")
	in.compile(in.tools+"/java8/bin/javac", in.classpath(version), "HiveEngine")
	return errors.Join(in.errs...)
}

func (in *installation) spark(home string) error {
	in.write("conf/spark-defaults.conf", `spark.master local[1]
spark.ui.enabled false
spark.driver.memory 3g
spark.driver.host 127.0.0.1
spark.driver.bindAddress 127.0.0.1
spark.driver.extraClassPath %s/conf
spark.driver.extraJavaOptions %s -Dderby.system.durability=test
spark.hadoop.fs.file.impl QuickDisk
spark.hadoop.hive.exec.scratchdir %[1]s/scratch
spark.hadoop.javax.jdo.option.ConnectionURL jdbc:derby:%[1]s/metastore;create=true
spark.sql.warehouse.dir %[1]s/warehouse
spark.sql.shuffle.partitions 2
`, in.dir, in.javaFlags())
	in.command("spark-sql", home+`/bin/spark-sql "$@"`)
	in.referee = home + "/bin/spark-submit --class Referee spark-internal SparkEngine"
	in.compile("javac", home+"/jars/*", "SparkEngine")
	return errors.Join(in.errs...)
}
