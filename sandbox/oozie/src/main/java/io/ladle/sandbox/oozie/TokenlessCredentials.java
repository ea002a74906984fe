package io.ladle.sandbox.oozie;

import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.Credentials;
import org.apache.oozie.action.ActionExecutor;
import org.apache.oozie.action.hadoop.CredentialsProperties;
import org.apache.oozie.action.hadoop.CredentialsProvider;

/**
 * Lets a workflow with a {@code hive2} credential run without Kerberos, on which Oozie's own
 * provider insists. Oozie copies the credential's properties to the node whatever the provider.
 */
public final class TokenlessCredentials implements CredentialsProvider {
  @Override
  public void updateCredentials(
      Credentials tokens,
      Configuration action,
      CredentialsProperties credential,
      ActionExecutor.Context context) {
    // A server without authentication has no token to give.
  }
}
