package io.ladle.bench;

import java.util.List;

/** A table with no NULL in it; {@code key} is the first column of its primary key. */
record Table(String name, List<String> columns, String key) {}
