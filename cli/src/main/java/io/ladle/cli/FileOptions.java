package io.ladle.cli;

import io.ladle.engine.LadleException;
import io.ladle.engine.plan.Compression;
import io.ladle.engine.plan.FileType;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.commons.lang3.EnumUtils;
import org.apache.commons.lang3.StringUtils;

/** Reads the options that choose an import's file format and codec. */
final class FileOptions {
  private FileOptions() {}

  static FileType type(Arguments arguments) {
    arguments.allowOneOf(
        Option.AS_TEXTFILE,
        Option.AS_SEQUENCEFILE,
        Option.AS_AVRODATAFILE,
        Option.AS_PARQUETFILE,
        Option.AS_ORCFILE);
    if (arguments.has(Option.AS_SEQUENCEFILE)) {
      return FileType.SEQUENCE;
    }
    if (arguments.has(Option.AS_AVRODATAFILE)) {
      return FileType.AVRO;
    }
    if (arguments.has(Option.AS_PARQUETFILE)) {
      return FileType.PARQUET;
    }
    return arguments.has(Option.AS_ORCFILE) ? FileType.ORC : FileType.TEXT;
  }

  static Optional<Compression> compression(Arguments arguments) {
    if (!arguments.has(Option.COMPRESSION_CODEC)) {
      return Optional.of(Compression.GZIP).filter(gzip -> arguments.has(Option.COMPRESS));
    }
    String typed = arguments.required(Option.COMPRESSION_CODEC);
    String name = typed.toLowerCase(Locale.ROOT).replaceAll("^.*\\.|codec$", "");
    String known =
        StringUtils.replaceEach(
            name,
            new String[] {"default", "zlib", "zstandard", "uncompressed"},
            new String[] {"deflate", "deflate", "zstd", "none"});
    Compression codec = EnumUtils.getEnumIgnoreCase(Compression.class, known);
    if (codec == null) {
      throw LadleException.usage(
          "There is no compression codec "
              + typed
              + ". Use gzip, snappy, zstd, deflate, bzip2, lz4 or none.");
    }
    return Optional.of(codec);
  }

  static void warnOfIdleTextOptions(Arguments arguments, Consumer<String> warnings) {
    FileType type = type(arguments);
    for (Option option : Option.values()) {
      if (option.group() == Option.Group.TEXT && arguments.has(option) && !type.isText()) {
        warnings.accept(option + " has no effect on files that are not text.");
      }
    }
  }
}
