package dev.talus.cli.table;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.CsvRecordHandler;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.reader.FieldModifier;
import java.io.Reader;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;

/**
 * What parts the fields of a table, in the order tried. A comma is late because numbers may hold
 * one.
 */
enum Separator {
  TAB('\t'),
  SEMICOLON(';'),
  BAR('|'),
  COMMA(','),
  SPACES(' ');

  static final int MAX_FIELD_CHARS = 1 << 20;

  private static final FieldModifier STRIP_UNQUOTED =
      new FieldModifier() {
        @Override
        public String modify(long line, int index, boolean quoted, String field) {
          return quoted ? field : field.strip();
        }
      };

  private final char character;

  Separator(char character) {
    this.character = character;
  }

  CsvReader<CsvRecord> reader(Reader text) {
    return CsvReader.builder()
        .fieldSeparator(character)
        .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
        .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
        .allowUnclosedQuote(false)
        .trimWhitespacesAroundQuotes(this == COMMA || this == SEMICOLON)
        .maxBufferSize(MAX_FIELD_CHARS)
        .build(CsvRecordHandler.of(handler -> handler.fieldModifier(STRIP_UNQUOTED)), text);
  }

  /** A line whose quotes make no sense with this separator is one field. */
  List<String> split(String line) {
    try {
      return reader(new StringReader(line)).stream()
          .findFirst()
          .map(this::fields)
          .orElse(List.of());
    } catch (CsvParseException _) {
      return List.of(line);
    }
  }

  /** A record's fields, without the empty ones at its end. */
  List<String> fields(CsvRecord record) {
    List<String> fields = new ArrayList<>(record.getFields());
    if (this == SPACES) {
      fields.removeIf(String::isEmpty);
    }
    while (!fields.isEmpty() && fields.getLast().isBlank()) {
      fields.removeLast();
    }
    return fields;
  }
}
