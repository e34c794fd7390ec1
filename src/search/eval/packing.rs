//! A row as a weights file holds it. Most rows are rare, and are fitted so coarsely that four bits
//! hold each of their numbers.
//!
//! A row starts with a step, and its numbers follow as multiples of that. They take four bits each
//! if the step is positive, a byte if it is negative, and nothing if it is zero.

use crate::search::layers::{CHANNELS, Row};

/// The most bytes that a row takes.
pub(super) const MOST_BYTES: usize = 1 + CHANNELS;

/// Takes the next row from `bytes`, unless they end first.
#[inline(always)]
pub(super) fn unpack(bytes: &mut &[u8]) -> Option<Row> {
    let (step, mut multiples) = (bytes.split_off_first()?.cast_signed(), [0_i8; CHANNELS]);
    if step < 0 {
        multiples.copy_from_slice(bytemuck::cast_slice(bytes.split_off(..CHANNELS)?));
    } else if step > 0 {
        let (low, high) = multiples.split_at_mut(CHANNELS / 2);
        for ((low, high), &pair) in low.iter_mut().zip(high).zip(bytes.split_off(..CHANNELS / 2)?) {
            (*low, *high) = (pair.cast_signed() << 4 >> 4, pair.cast_signed() >> 4);
        }
    }
    Some(Row(multiples.map(|multiple| multiple.wrapping_mul(step.wrapping_abs()))))
}

/// Appends `row` in the shortest form that loses nothing.
#[cfg(any(test, feature = "train"))]
pub(super) fn pack(Row(row): &Row, bytes: &mut Vec<u8>) {
    if *row == [0; CHANNELS] {
        return bytes.push(0);
    }
    // The largest step leaves the smallest numbers, which a general compressor then shortens most.
    let step = (2..=16).rfind(|step| row.iter().all(|number| number % step == 0)).unwrap_or(1_i8);
    let multiples = row.map(|number| number / step);
    if multiples.iter().all(|multiple| (-8..8).contains(multiple)) {
        let (low, high) = multiples.split_at(CHANNELS / 2);
        bytes.push(step.cast_unsigned());
        bytes.extend(low.iter().zip(high).map(|(low, high)| (low & 15 | high << 4).cast_unsigned()));
    } else {
        bytes.push((-step).cast_unsigned());
        bytes.extend(multiples.map(i8::cast_unsigned));
    }
}

#[cfg(test)]
mod tests {
    use std::array::from_fn;

    use super::*;

    #[test]
    fn each_form_comes_back_whole_and_is_refused_when_cut_short() {
        let ramp = |step: i8| Row(from_fn(|at| (at as i8 % 16 - 8) * step));
        for (row, length) in
            [(ramp(0), 1), (ramp(1), 17), (ramp(16), 17), (ramp(-3), 33), (Row([127; _]), 33)]
        {
            let mut bytes = Vec::new();
            pack(&row, &mut bytes);
            assert_eq!((bytes.len(), unpack(&mut &bytes[..])), (length, Some(row)));
            assert_eq!(unpack(&mut &bytes[..length - 1]), None);
        }
    }
}
