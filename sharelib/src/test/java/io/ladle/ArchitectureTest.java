package io.ladle;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

/** Holds the direction of dependencies. */
class ArchitectureTest {
  private static final JavaClasses LADLE =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages(
              "io.ladle.engine", "io.ladle.cli", "io.ladle.action", "io.ladle.launcher");

  @Test
  void frontEndsDependOnTheEngineAndFormatsNeverMeetDatabases() {
    layeredArchitecture()
        .consideringOnlyDependenciesInLayers()
        .layer("launcher")
        .definedBy("io.ladle.launcher..")
        .layer("action")
        .definedBy("io.ladle.action..")
        .layer("cli")
        .definedBy("io.ladle.cli..")
        .layer("transfer")
        .definedBy("io.ladle.engine.transfer..")
        .layer("hive")
        .definedBy("io.ladle.engine.hive..")
        .layer("outputs")
        .definedBy("io.ladle.engine.output..")
        .layer("merges")
        .definedBy("io.ladle.engine.merge..")
        .layer("state")
        .definedBy("io.ladle.engine.state..")
        .layer("databases")
        .definedBy("io.ladle.engine.db..")
        .layer("formats")
        .definedBy("io.ladle.engine.format..")
        .layer("files")
        .definedBy("io.ladle.engine.fs..")
        .layer("values")
        .definedBy("io.ladle.engine.value..")
        .layer("batches")
        .definedBy("io.ladle.engine.batch..")
        .layer("plans")
        .definedBy("io.ladle.engine.plan..", "io.ladle.engine")
        .whereLayer("launcher")
        .mayOnlyAccessLayers("action", "cli", "plans")
        .whereLayer("action")
        .mayNotAccessAnyLayer()
        .whereLayer("cli")
        .mayOnlyAccessLayers("transfer", "hive", "state", "files", "plans")
        .whereLayer("transfer")
        .mayOnlyAccessLayers(
            "hive",
            "outputs",
            "merges",
            "state",
            "databases",
            "formats",
            "files",
            "values",
            "batches",
            "plans")
        .whereLayer("hive")
        .mayOnlyAccessLayers(
            "outputs", "merges", "state", "formats", "files", "values", "batches", "plans")
        .whereLayer("outputs")
        .mayOnlyAccessLayers("merges", "state", "formats", "files", "values", "batches", "plans")
        .whereLayer("merges")
        .mayOnlyAccessLayers("formats", "files", "values", "batches", "plans")
        .whereLayer("state")
        .mayOnlyAccessLayers("files", "plans")
        .whereLayer("databases")
        .mayOnlyAccessLayers("batches", "plans")
        .whereLayer("formats")
        .mayOnlyAccessLayers("files", "batches", "plans")
        .whereLayer("files")
        .mayOnlyAccessLayers("plans")
        .whereLayer("values")
        .mayOnlyAccessLayers("batches", "plans")
        .whereLayer("batches")
        .mayOnlyAccessLayers("plans")
        .whereLayer("plans")
        .mayNotAccessAnyLayer()
        .check(LADLE);
  }

  @Test
  void theServersJarUsesOnlyWhatOozieHas() {
    classes()
        .that()
        .resideInAPackage("io.ladle.action..")
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(
            "io.ladle.action..",
            "java..",
            "org.apache.oozie..",
            "org.apache.hadoop..",
            "org.jdom..")
        .check(LADLE);
  }

  @Test
  void onlyTheActionKnowsOozie() {
    noClasses()
        .that()
        .resideOutsideOfPackage("io.ladle.action..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.apache.oozie..")
        .check(LADLE);
  }

  @Test
  void onlyItsDialectKnowsADriver() {
    noClasses()
        .that()
        .resideOutsideOfPackage("io.ladle.engine.db.mysql..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("com.mysql..", "org.mariadb..")
        .check(LADLE);
    noClasses()
        .that()
        .resideOutsideOfPackage("io.ladle.engine.db.postgresql..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.postgresql..")
        .check(LADLE);
  }
}
