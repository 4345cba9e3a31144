package dev.talus.cli.table;

import java.util.List;
import java.util.regex.Pattern;

/** Knows the rows that a spreadsheet has above and below its data: units, totals and averages. */
final class SummaryRows {
  private static final Pattern UNIT =
      Pattern.compile(
          "(?i)[(\\[]?(?:m|met(?:re|er)s?|°[NE]?|deg(?:rees?)?(?:[_ ](?:north|east))?|:?[-–—=]++:?)[)\\]]?");
  private static final Pattern LABEL =
      Pattern.compile(
          "(?iu)(?:(?:grand |sub-?)?total[es]?|totaal|sum(?:me?|a)?|som+[ae]?|gesamt(?:summe)?|итого|合计|合計|average|avg|mean):?");

  /** Each printed number may have been rounded to a whole one. */
  private static final double ROUNDING = 0.5;

  private double sumX;
  private double sumY;
  private double sectionX;
  private double sectionY;
  private long rows;

  /** Whether these cells of x and y, before any row of data, give units or draw a line. */
  boolean isUnits(String x, String y) {
    return rows == 0
        && UNIT.matcher(Cells.trim(x)).matches()
        && (y.isBlank() || UNIT.matcher(Cells.trim(y)).matches());
  }

  /** A place may be called Total too, so the numbers must agree, or be absent. */
  boolean isTotal(List<String> row, String x, String y) {
    boolean labelled = false;
    for (int n = 0; n < row.size() && !labelled; n++) {
      labelled = isLabel(row.get(n));
    }
    if (rows == 0 || !labelled) {
      return false;
    }
    String east = Cells.number(x);
    String north = Cells.number(y);
    boolean total =
        (east == null || north == null)
            ? x.isBlank() || isLabel(x)
            : agrees(Double.parseDouble(east), Double.parseDouble(north));
    if (total) {
      sectionX = 0;
      sectionY = 0;
    }
    return total;
  }

  private static boolean isLabel(String cell) {
    return !cell.isEmpty() && Character.isLetter(cell.charAt(0)) && LABEL.matcher(cell).matches();
  }

  private boolean agrees(double x, double y) {
    return isNear(x, y, sumX, sumY)
        || isNear(x, y, sectionX, sectionY)
        || isNear(x, y, sumX / rows, sumY / rows);
  }

  private static boolean isNear(double x, double y, double wantedX, double wantedY) {
    return Math.abs(x - wantedX) <= ROUNDING && Math.abs(y - wantedY) <= ROUNDING;
  }

  void add(double x, double y) {
    sumX += x;
    sumY += y;
    sectionX += x;
    sectionY += y;
    rows++;
  }
}
