//! Tic-tac-toe on the top left corner of a bitboard.

pub(super) const BOARD: u64 = 0x07_07_07;

const LINES: [u64; 8] =
    [0x00_00_07, 0x00_07_00, 0x07_00_00, 0x01_01_01, 0x02_02_02, 0x04_04_04, 0x04_02_01, 0x01_02_04];

/// Those of `marks` that lie three in a row.
pub(super) fn threes(marks: u64) -> u64 {
    LINES.iter().filter(|&line| line & !marks == 0).fold(0, |threes, line| threes | line)
}

pub(super) fn has_three(marks: u64) -> bool {
    LINES.iter().any(|line| line & !marks == 0)
}
