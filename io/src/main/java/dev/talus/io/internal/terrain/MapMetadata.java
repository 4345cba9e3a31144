package dev.talus.io.internal.terrain;

import dev.talus.Grid;
import dev.talus.io.HeightUnit;
import dev.talus.io.Setting;
import dev.talus.io.internal.gdal.GdalPrograms;
import dev.talus.io.internal.geo.CoordinateSystem;
import dev.talus.io.internal.geo.ProjectionFile;
import dev.talus.io.internal.geo.Units;
import dev.talus.io.internal.text.Hint;
import dev.talus.io.internal.text.Metres;
import dev.talus.io.internal.text.TextLines;
import dev.talus.io.internal.text.Words;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What is said about a map's place and the meaning of its values. A reader fills in what the file
 * itself says, and then adds the files beside it.
 */
public final class MapMetadata {
  public @Nullable PixelFrame frame;
  public ProjectionFile projection = ProjectionFile.NONE;
  public Scaling stored = Scaling.NONE;
  public String unitName = "";
  public @Nullable Double noData;

  private final TerrainInput input;

  public MapMetadata(TerrainInput input) {
    this.input = input;
  }

  /** As in GDAL, an {@code .aux.xml} overrules the file, and the others fill in what it lacks. */
  public void addSidecars() throws IOException {
    AuxXml aux = AuxXml.beside(input.data());
    PixelFrame moved = aux.frame(input);
    Path worldFile = Sidecars.worldFile(input.data());
    if (moved != null) {
      frame = moved;
    } else if (frame == null && worldFile != null) {
      frame = PixelFrame.ofWorldFile(input, worldFile);
    }
    noData = aux.get("NoDataValue").map(NoData::parse).orElse(noData);
    unitName = aux.get("UnitType").orElse(unitName);
    stored =
        new Scaling(
            aux.get("Scale").map(Double::parseDouble).orElse(stored.scale()),
            aux.get("Offset").map(Double::parseDouble).orElse(stored.offset()));
    projection = merged(parse(aux.get("SRS").orElse(""), null), projection);
    Path prj = Sidecars.replacing(input.file(), "prj");
    if (prj != null && frame != null) {
      projection = merged(projection, parse(TextLines.head(prj), prj));
    }
  }

  /** Reads a coordinate system from a file, or with null from elsewhere. */
  public ProjectionFile parse(String text, @Nullable Path file) throws IOException {
    try {
      return ProjectionFile.parse(text, file);
    } catch (IllegalArgumentException e) {
      if (input.given().crs() != null || (file != null && projection.system() != null)) {
        return ProjectionFile.NONE;
      }
      throw input.refusal(
          "has a coordinate system%s that cannot be read (%s): name it with %s"
              .formatted(
                  file == null ? "" : " in " + file.getFileName(),
                  e.getMessage(),
                  Hint.of(Setting.CRS)));
    }
  }

  private static ProjectionFile merged(ProjectionFile first, ProjectionFile second) {
    ProjectionFile flat = first.system() != null ? first : second;
    return new ProjectionFile(
        flat.system(),
        first.vertical().isStated() ? first.vertical() : second.vertical(),
        flat.cylindrical());
  }

  public boolean northFirst() {
    return frame == null || frame.stepY() < 0;
  }

  /** Null for a file that does not say where it lies. */
  public @Nullable Georeference position(Grid grid) throws IOException {
    if (frame == null) {
      return null;
    }
    if (!(frame.stepX() > 0 && Math.abs(frame.stepY()) > 0)) {
      throw input.refusal(
          "has cells of %s x %s, and they must be above 0"
              .formatted(Metres.text(frame.stepX()), Metres.text(Math.abs(frame.stepY()))));
    }
    double south = northFirst() ? frame.y() + frame.stepY() * (grid.rows() - 1) : frame.y();
    Georeference bare =
        new Georeference(
            frame.x(),
            south,
            frame.stepX(),
            Math.abs(frame.stepY()),
            new Size(grid.columns(), grid.rows()),
            CoordinateSystem.LOCAL);
    return bare.in(system(bare));
  }

  private CoordinateSystem system(Georeference bare) throws IOException {
    CoordinateSystem stated = projection.system();
    CoordinateSystem given = input.given().crs();
    if (stated != null) {
      if (!stated.isDefined() && given == null && projection.cylindrical()) {
        throw input.refusal(
            "is in a projection that stretches distances, and to tell by how much needs %s, or %s"
                .formatted(Hint.of(Setting.CRS), GdalPrograms.NEEDED));
      }
      return stated.isDefined() || given == null ? stated : given;
    }
    if (bare.isSurelyDegrees() && (given == null || !given.geographic())) {
      input.note("the file names no units, so its positions are taken as degrees");
      return CoordinateSystem.WGS84;
    }
    if (given != null) {
      return given;
    }
    if (bare.mayBeDegrees() && !input.given().sized()) {
      throw input.refusal(
          "names no units, and its positions could be degrees or metres: give %s for degrees, or %s for metres"
              .formatted(Hint.of(Setting.CRS, "EPSG:4326"), Hint.of(Setting.CELL, bare.cellX())));
    }
    input.note("the file names no units, so its positions are taken as metres");
    return CoordinateSystem.LOCAL;
  }

  /** Turns the stored values into metres up. */
  public Scaling heights(@Nullable Georeference position) throws IOException {
    double metres = heightUnit(position) * (projection.vertical().down() ? -1 : 1);
    Scaling scaling = new Scaling(stored.scale() * metres, stored.offset() * metres + 0.0);
    if (!scaling.equals(Scaling.NONE)) {
      input.note(
          "the values' scale, unit and direction are applied, as " + scaling.hint() + " would be");
    }
    return scaling;
  }

  private double heightUnit(@Nullable Georeference position) throws IOException {
    HeightUnit given = input.given().heightUnit();
    if (given != null) {
      return given.metres();
    }
    double ofSystem = projection.vertical().unit();
    double ofBand = Units.ofName(unitName);
    if (Math.abs(ofSystem / ofBand - 1) > 1e-4) {
      throw unitRefusal("names two different units for its heights");
    }
    if (!Double.isNaN(ofSystem) || !Double.isNaN(ofBand)) {
      return Double.isNaN(ofSystem) ? ofBand : ofSystem;
    }
    if (!input.given().scaled()) {
      if (!unitName.matches("(?i)|none|unknown|unspecified|unitless")) {
        throw unitRefusal("has heights in the unknown unit " + Words.quote(unitName));
      }
      if (position != null && position.system().unit() != 1) {
        throw unitRefusal(
            "is placed in units of %s m, and names none for its heights"
                .formatted(Metres.rounded(position.system().unit())));
      }
    }
    return 1;
  }

  private IOException unitRefusal(String problem) {
    return input.refusal(
        "%s: give %s, %s or %s"
            .formatted(
                problem,
                Hint.of(Setting.HEIGHT_UNIT, HeightUnit.M),
                Hint.of(Setting.HEIGHT_UNIT, HeightUnit.FT),
                Hint.of(Setting.HEIGHT_UNIT, HeightUnit.US_FT)));
  }
}
