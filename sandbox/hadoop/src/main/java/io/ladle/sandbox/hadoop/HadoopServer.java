package io.ladle.sandbox.hadoop;

import java.io.IOException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.BooleanSupplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.hdfs.server.datanode.DataNode;
import org.apache.hadoop.hdfs.server.namenode.NameNode;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.v2.hs.JobHistoryServer;
import org.apache.hadoop.metrics2.lib.DefaultMetricsSystem;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.server.nodemanager.NodeManager;
import org.apache.hadoop.yarn.server.resourcemanager.ResourceManager;

/** Hadoop's daemons in one JVM, set up by the site files on the classpath. */
public final class HadoopServer {
  private HadoopServer() {}

  /** Returns once HDFS can store a block and YARN can run a container. */
  public static void main(String[] args)
      throws ExecutionException, IOException, InterruptedException {
    // Lets several daemons register the same metrics.
    DefaultMetricsSystem.setMiniClusterMode(true);
    // These classes add their files to every Configuration as they load, so load them first.
    Configuration hdfs = new HdfsConfiguration();
    Configuration yarn = new YarnConfiguration();
    Configuration mapReduce = new JobConf();

    FutureTask<Boolean> yarnStarted = new FutureTask<>(() -> startYarn(yarn));
    new Thread(yarnStarted, "start-yarn").start();
    startHdfs(hdfs);
    yarnStarted.get();

    if (MRConfig.YARN_FRAMEWORK_NAME.equals(mapReduce.get(MRConfig.FRAMEWORK_NAME))) {
      JobHistoryServer history = new HeadlessHistoryServer();
      history.init(mapReduce);
      history.start();
    }
  }

  private static void startHdfs(Configuration conf) throws IOException, InterruptedException {
    NameNode.format(new Configuration(conf));
    NameNode nameNode = new NameNode(new Configuration(conf));
    DataNode.createDataNode(new String[0], new Configuration(conf));
    await(() -> nameNode.getNamesystem().getCapacityTotal() > 0 && !nameNode.isInSafeMode());
  }

  private static boolean startYarn(Configuration conf) throws InterruptedException {
    ResourceManager resourceManager = new ResourceManager();
    resourceManager.init(new YarnConfiguration(conf));
    resourceManager.start();
    NodeManager nodeManager = new HeadlessNodeManager();
    nodeManager.init(new YarnConfiguration(conf));
    nodeManager.start();
    await(() -> resourceManager.getResourceScheduler().getNumClusterNodes() > 0);
    return true;
  }

  private static void await(BooleanSupplier condition) throws InterruptedException {
    while (!condition.getAsBoolean()) {
      Thread.sleep(50);
    }
  }
}
