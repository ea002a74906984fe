package io.ladle.cli.install;

import io.ladle.engine.LadleException;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Puts a release's sharelib where Oozie finds it, and says what is left to do. */
public final class Installer {
  private final Release release;
  private final Configuration configuration;
  private final Consumer<String> notes;

  public Installer(Configuration configuration, Consumer<String> notes) {
    this(Release.running(), configuration, notes);
  }

  Installer(Release release, Configuration configuration, Consumer<String> notes) {
    this.release = release;
    this.configuration = configuration;
    this.notes = notes;
  }

  /**
   * Returns the steps that remain. With no server, its settings are taken from the configuration.
   *
   * @param root overrides the server's own sharelib root
   * @param drivers local jars to add
   */
  public List<String> install(
      Optional<OozieServer> server, Optional<String> root, List<File> drivers) {
    Optional<OozieSite> asked = server.flatMap(oozie -> siteOf(oozie, root.isPresent()));
    Optional<OozieServer> running = asked.isPresent() ? server : Optional.empty();
    OozieSite site = asked.orElseGet(() -> new OozieSite(this::setting));
    List<String> steps = new ArrayList<>();
    try {
      Layout layout = layoutOf(site, root.isPresent() ? root : site.sharelibRoot());
      layout.install(contents(layout, drivers)).ifPresent(steps::add);
      if (steps.isEmpty()) {
        List<Path> files =
            layout.files(Release.SHARELIB).stream()
                .map(LibraryFile::path)
                .collect(Collectors.toList());
        Access.obstacle(files, configuration).ifPresent(steps::add);
        running.ifPresent(oozie -> reload(oozie, files));
      }
    } catch (IOException e) {
      throw LadleException.of("Cannot install the sharelib", e);
    }
    steps.addAll(serverSteps(site, running.isPresent()));
    return steps;
  }

  /** Leaves out what names the server's user, for whom this command's own would be put. */
  private @Nullable String setting(String name) {
    return String.valueOf(configuration.getRaw(name)).contains("${user.name}")
        ? null
        : configuration.get(name);
  }

  private Optional<OozieSite> siteOf(OozieServer server, boolean knowsRoot) {
    try {
      return Optional.of(server.site());
    } catch (LadleException e) {
      if (!knowsRoot || !OozieServer.isDown(e)) {
        throw e;
      }
      notes.accept("Nothing listens at " + server + ", so the sharelib is only uploaded.");
      return Optional.empty();
    }
  }

  private Layout layoutOf(OozieSite site, Optional<String> typedRoot) throws IOException {
    Path root =
        ClusterPaths.qualified(
            typedRoot.orElseThrow(
                () ->
                    LadleException.usage(
                        "Give Oozie's address with --oozie-url or OOZIE_URL. If it does not run yet, give --sharelib-root.")),
            configuration);
    Optional<String> mapping = site.mappingFile();
    return mapping.isPresent()
        ? new MappingFile(mapping.get(), root, configuration, notes)
        : new DatedFolders(root, configuration, notes);
  }

  private List<LibraryFile> contents(Layout layout, List<File> drivers) throws IOException {
    List<LibraryFile> given = new ArrayList<>();
    for (File driver : drivers) {
      given.addAll(LibraryFile.at(new Path(driver.toURI()), configuration));
    }
    return Contents.choose(
        given,
        layout.lastInstalled(),
        release.sharelib(configuration),
        layout.files("sqoop"),
        notes);
  }

  private void reload(OozieServer server, List<Path> installed) {
    server.reloadSharelibs();
    List<Path> listed = server.sharelib(Release.SHARELIB);
    if (!withoutHosts(listed).equals(withoutHosts(installed))) {
      throw LadleException.usage(
          String.format(
              "The sharelib is in %s, but Oozie lists %s. Check --sharelib-root, and that Hadoop's configuration here is that of Oozie's cluster.",
              installed.get(0).getParent(),
              listed.isEmpty() ? "none named ladle" : listed.get(0).getParent()));
    }
    notes.accept("Oozie has reloaded its sharelibs, and lists ladle.");
  }

  /** One file system may have several names. */
  private static Set<Path> withoutHosts(List<Path> files) {
    return files.stream().map(Path::getPathWithoutSchemeAndAuthority).collect(Collectors.toSet());
  }

  private List<String> serverSteps(OozieSite site, boolean isRunning) {
    List<String> steps = new ArrayList<>();
    String copy = release.serverJar() + " into libext/ on each Oozie server, ";
    List<String> lines = site.missingLines();
    if (lines.isEmpty()) {
      steps.add(
          "If this version of Ladle is new here, copy "
              + copy
              + "run oozie-setup.sh, and restart Oozie.");
    } else {
      steps.add("Copy " + copy + "and run oozie-setup.sh.");
      steps.add(
          (isRunning
                  ? "Set these in oozie-site.xml. They keep what the server has now:"
                  : "Set these in oozie-site.xml. If it has one of them, add to the end of that list:")
              + "\n\n"
              + String.join("\n", lines));
      steps.add(isRunning ? "Restart Oozie." : "Start or restart Oozie.");
    }
    if (!isRunning && lines.isEmpty()) {
      steps.add("If Oozie is running, run oozie admin -sharelibupdate.");
    }
    steps.add("Run ladle doctor. Jobs need the property oozie.use.system.libpath=true.");
    return steps;
  }
}
