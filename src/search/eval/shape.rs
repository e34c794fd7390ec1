//! Lists of squares such as `"a1 b1 c1"`, read at compile time.

/// The number of squares in `names`.
pub(super) const fn length(names: &str) -> usize {
    names.len().div_ceil(3)
}

/// The square at `place` in `names`, after this many quarter `turns` of the board, clockwise.
pub(super) const fn square(names: &str, place: usize, mut turns: usize) -> usize {
    let name = names.as_bytes();
    let (mut column, mut row) = ((name[3 * place] - b'a') as usize, (name[3 * place + 1] - b'1') as usize);
    while turns > 0 {
        (column, row, turns) = (7 - row, column, turns - 1);
    }
    row * 8 + column
}
