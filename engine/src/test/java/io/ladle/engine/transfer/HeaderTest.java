package io.ladle.engine.transfer;

import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.engine.plan.TextFormat;
import io.ladle.testkit.TestDatabase;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A file with a header, as people really save it. */
class HeaderTest extends TransferFixture {
  private static final TextFormat HEADED =
      TextFormat.csv().header(TextFormat.Header.PRESENT).build();

  @Override
  TestDatabase newDatabase() throws Exception {
    TestDatabase database = TestDatabase.h2();
    database.execute("CREATE TABLE t (id INT NOT NULL, name VARCHAR(9), price DECIMAL(6,2))");
    return database;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "id,name,price\n1,\"a, b\",2.50\n",
        "\ufeff\"Price\",\"ID\",\"Name\"\r\n2.50,1,\"a, b\"\r\n\r\n",
        "id;name;price\n1;a, b;2.50\n",
        "\"id\";\"name\";\"price\"\n1;\"a, b\";2.50\n",
        "id\tname\tprice\n1\ta, b\t2.50\n",
        "id, name, price\n1, \"a, b\", 2.50\n",
        "id,name,price,\n1,\"a, b\",2.50,\n",
        "Sales report\n\nid,name,price\n1,\"a, b\",2.50\n",
        "Sales report;;\n;;\nid;name;price\n1;a, b;2.50\n;;\n",
        "sep=;\nid;name;price\n1;a, b;2.50\n"
      })
  void loadsAsACleanOneDoes(String content) throws Exception {
    run(exporting("t", content).text(HEADED));
    assertThat(db.rows("SELECT * FROM t")).containsExactly("1|a, b|2.50");
  }

  @Test
  void theSummarySaysWhatWasFound() throws Exception {
    assertThat(notesOf(exporting("t", "Sales\nid|name\n1|a\n").text(HEADED)))
        .containsExactly(
            "A header showed that its fields are separated by '|'.",
            "Lines above a header that were passed over: 1.");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "7,x,1.00/id,name,price/1,a,2.50 | has a column '7' that the table lacks",
        "id,name,prize/1,a,2.50          | Did you mean PRICE?",
        ",id,name/0,1,a                  | field 1 has a value, and the header gives it no name",
        "id,name,ID/1,a,1                | named twice",
        "Sales/id;price/1;2,50           | line 3",
      })
  void whatMayBeDataIsNeverPassedOver(String lines, String message) throws Exception {
    assertThat(refusal(exporting("t", lines.replace('/', '\n')).text(HEADED)))
        .hasMessageContaining(message);
  }
}
