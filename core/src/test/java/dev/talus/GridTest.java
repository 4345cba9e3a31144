package dev.talus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.api.Test;

class GridTest {
  @Test
  void theActiveWorldsPresetHasItsPagesAndItsCompass() {
    Grid grid = Grid.activeWorlds();
    assertThat(grid.firstI()).isLessThanOrEqualTo(-32_768).isEqualTo(grid.firstJ());
    assertThat(grid.lastI()).isGreaterThan(32_768).isEqualTo(grid.lastJ());
    assertThat(Math.floorMod(-64 - grid.firstI(), Grid.PAGE_CELLS)).isZero();
    assertThat(grid.x(3)).isEqualTo(-30);
    assertThat(grid.y(3)).isEqualTo(30);
    assertThat(grid.fold()).isEqualTo(Fold.CHECKERBOARD);
    assertThat(grid.clamps()).isFalse();
    assertThat(grid.defaultHeight()).isZero();
  }

  @Test
  void theOpenSimulatorPresetClampsAt21Metres() {
    Grid grid = Grid.openSim(256);
    assertThat(grid.x(grid.lastI())).isEqualTo(255);
    assertThat(grid.fold()).isEqualTo(Fold.MAIN);
    assertThat(grid.clamps()).isTrue();
    assertThat(grid.defaultHeight()).isEqualTo(21);
  }

  @Test
  void theStatedLimitsAreTheRealOnes() {
    assertThat(Grid.of(262_145, 262_145).rows()).isEqualTo(262_145);
    assertThat(Grid.of(1_048_577, 2).columns()).isEqualTo(1_048_577);
    Grid small = Grid.of(2, 2);
    assertThat(small.withFirstIndex(3_999_999, -4_000_000).lastI()).isEqualTo(4_000_000);
    assertThatIllegalArgumentException().isThrownBy(() -> Grid.of(262_146, 262_145));
    assertThatIllegalArgumentException().isThrownBy(() -> Grid.of(1_048_578, 2));
    assertThatIllegalArgumentException().isThrownBy(() -> Grid.of(2, 1));
    assertThatIllegalArgumentException().isThrownBy(() -> small.withFirstIndex(4_000_000, 0));
    assertThatIllegalArgumentException().isThrownBy(() -> small.withStep(0, 1));
    assertThatIllegalArgumentException().isThrownBy(() -> small.withStep(1, Double.NaN));
    assertThatIllegalArgumentException().isThrownBy(() -> small.withOrigin(Double.NaN, 0));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> small.withDefaultHeight(Float.POSITIVE_INFINITY));
  }
}
