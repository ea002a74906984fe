package io.ladle.action;

import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.oozie.action.ActionExecutor.Context;
import org.apache.oozie.service.ConfigurationService;
import org.apache.oozie.util.XConfiguration;

/** The properties that a job and the site give every node. */
final class LadleSettings {
  private static final String NAMES = "^ladle\\.";

  private LadleSettings() {}

  static Configuration jobProperties(Context context) {
    try {
      return new XConfiguration(new StringReader(context.getWorkflow().getConf()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns Ladle's own: those of the job, over those of oozie-site.xml. */
  static Map<String, String> of(Context context) {
    Map<String, String> settings = new HashMap<>(ConfigurationService.getValByRegex(NAMES));
    settings.putAll(jobProperties(context).getValByRegex(NAMES));
    return settings;
  }
}
