//! Egaroucid's `.egbk3`. It numbers the squares backwards, which is a symmetry and needs no converting.

use std::io::Read;
use std::ops::RangeInclusive;

use super::bytes::{check_version, store_for, take, take_board};
use super::error::BookError;
use super::store::{Scored, Store};
use crate::search::score::DISC;

pub(super) const MAGIC: &[u8; 9] = b"DICUORAGE";
const VERSION: u32 = 3;
const RECORD_BYTES: u64 = 25;
/// Any other number stands for a score that is not known.
const SCORES: RangeInclusive<i8> = -64..=64;

pub(super) fn read(mut source: impl Read, length: u64) -> Result<Store, BookError> {
    let source = &mut source;
    let [.., version] = take::<{ MAGIC.len() + 1 }>(source)?;
    check_version(version.into(), VERSION)?;
    let count = u32::from_le_bytes(take(source)?).into();
    let mut store = store_for(count, RECORD_BYTES, length)?;
    for index in 0..count {
        let board = take_board(source)?;
        let [value, level, _, _, _, _, leaf_score, leaf_square, leaf_level] =
            take(source)?.map(u8::cast_signed);
        let leaf = Scored { square: leaf_square.cast_unsigned().into(), score: i32::from(leaf_score) * DISC };
        // Egaroucid turns a board without its leaf, so sound books have illegal ones.
        let is_legal = leaf.square < 64 && board.moves() >> leaf.square & 1 == 1;
        // A leaf of level -1 was given its position's value without a search.
        let has_leaf = is_legal && SCORES.contains(&leaf_score) && leaf_level >= 0;
        if SCORES.contains(&value) {
            let (value, depth) = (i32::from(value) * DISC, level.clamp(0, 60).cast_unsigned());
            store
                .push(board, value, depth, has_leaf.then_some(leaf).as_slice())
                .map_err(|flaw| flaw.at(index))?;
        }
    }
    Ok(store)
}
