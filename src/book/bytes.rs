//! What the three file formats have in common.

use std::io::Read;

use super::error::BookError;
use super::store::Store;
use crate::game::othello::Board;

/// The next `N` bytes.
pub(super) fn take<const N: usize>(source: &mut impl Read) -> Result<[u8; N], BookError> {
    let mut bytes = [0; N];
    source.read_exact(&mut bytes)?;
    Ok(bytes)
}

/// Every format has the mover's discs and then the opponent's.
pub(super) fn take_board(source: &mut impl Read) -> Result<Board, BookError> {
    Ok(Board { mover: u64::from_le_bytes(take(source)?), opponent: u64::from_le_bytes(take(source)?) })
}

pub(super) fn put_board(bytes: &mut Vec<u8>, board: Board) {
    bytes.extend([board.mover, board.opponent].map(u64::to_le_bytes).as_flattened());
}

pub(super) fn check_version(found: u32, known: u32) -> Result<(), BookError> {
    if found == known { Ok(()) } else { Err(BookError::Version { found, known }) }
}

/// A store for `count` records, unless a file of `length` is too short to hold them.
pub(super) fn store_for(count: u64, least_record_bytes: u64, length: u64) -> Result<Store, BookError> {
    if count > length / least_record_bytes { Err(BookError::CutOff) } else { Store::with_room_for(count) }
}
