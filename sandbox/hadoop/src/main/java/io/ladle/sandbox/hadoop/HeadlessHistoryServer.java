package io.ladle.sandbox.hadoop;

import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.v2.hs.HistoryClientService;
import org.apache.hadoop.mapreduce.v2.hs.HistoryContext;
import org.apache.hadoop.mapreduce.v2.hs.JobHistoryServer;

/** Has no web pages, for the same reason as {@link HeadlessNodeManager}. */
final class HeadlessHistoryServer extends JobHistoryServer {
  @Override
  protected HistoryClientService createHistoryClientService() {
    return new HistoryClientService(history(), jhsDTSecretManager) {
      @Override
      protected void initializeWebApp(Configuration conf) {}
    };
  }

  private HistoryContext history() {
    try {
      return (HistoryContext) FieldUtils.readField(this, "jobHistoryService", true);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }
}
