//! The weights file: a header with a version and a checksum, then little-endian integers.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::{Arc, LazyLock};

use super::inputs::EMPTINESS;
use super::{ROWS, Spread, Stretch, Weights, packing};
use crate::search::layers::{CHANNELS, HIDDEN, MAX_ACTIVATION, Row};

const MAGIC: &[u8; 16] = b"banmen weights\n\0";
const VERSION: u32 = 3;
/// The rows at their longest, and ample room for the rest.
const MOST_BYTES: usize = ROWS * packing::MOST_BYTES + (1 << 20);
/// The rows in a file of version 1 or 2. Those after the rows for emptiness were never read.
const UNGATED_ROWS: usize = 239_161;
const OPEN: Row = Row([MAX_ACTIVATION; _]);

/// Why a file is not a model.
#[derive(Debug, thiserror::Error)]
pub(crate) enum WeightsError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it is not a banmen weights file")]
    NotWeights,
    #[error("its format is version {0}, and this release reads versions up to {VERSION}")]
    Version(u32),
    #[error("it is damaged: it ends too early or too late")]
    Length,
    #[error("it is damaged: its checksum does not match")]
    Checksum,
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Result<[u8; N], WeightsError> {
    let (taken, rest) = bytes.split_first_chunk().ok_or(WeightsError::Length)?;
    *bytes = rest;
    Ok(*taken)
}

impl Weights {
    /// The model inside the binary, unpacked at its first use.
    pub(crate) fn built_in() -> Arc<Self> {
        static BUILT_IN: LazyLock<Arc<Weights>> = LazyLock::new(|| {
            let bytes = include_bytes!("../../../assets/othello.weights");
            Arc::new(Weights::from_bytes(bytes).expect("the built-in weights are sound"))
        });
        Arc::clone(&BUILT_IN)
    }

    pub(crate) fn load(path: &Path) -> Result<Self, WeightsError> {
        // Opening a pipe would wait for a writer.
        if !path.metadata()?.is_file() {
            return Err(WeightsError::NotWeights);
        }
        let mut bytes = Vec::new();
        File::open(path)?.take(MOST_BYTES as u64).read_to_end(&mut bytes)?;
        Self::from_bytes(&bytes)
    }

    pub(crate) fn from_bytes(file: &[u8]) -> Result<Self, WeightsError> {
        let bytes = &mut file.strip_prefix(MAGIC).ok_or(WeightsError::NotWeights)?;
        let version = u32::from_le_bytes(take(bytes)?);
        let checksum = u32::from_le_bytes(take(bytes)?);
        let body = *bytes;
        let mut weights = Self::zeroed();
        match version {
            1 | 2 => weights.read_ungated_rows(bytes)?,
            VERSION => weights.read_rows(bytes).ok_or(WeightsError::Length)?,
            _ => return Err(WeightsError::Version(version)),
        }
        let biases = weights.rows[EMPTINESS].as_chunks().0;
        weights.is_ungated = biases.iter().all(|[_, gates]| *gates == OPEN);
        for head in weights.heads.iter_mut() {
            head.weights = bytemuck::cast(take::<{ 4 * CHANNELS * HIDDEN }>(bytes)?);
            for value in head.biases.iter_mut().chain(&mut head.outputs).chain([&mut head.offset]) {
                *value = i32::from_le_bytes(take(bytes)?);
            }
        }
        for spread in weights.spreads.as_flattened_mut() {
            let from_evaluation = u16::from_le_bytes(take(bytes)?);
            *spread = Spread { from_evaluation, from_probe: u16::from_le_bytes(take(bytes)?) };
        }
        if version > 1 {
            weights.stretch = Stretch(u16::from_le_bytes(take(bytes)?));
        }
        if !bytes.is_empty() {
            return Err(WeightsError::Length);
        } else if checksum != crc32fast::hash(body) {
            return Err(WeightsError::Checksum);
        }
        #[cfg(feature = "train")]
        {
            weights.origin = crc32fast::hash(file);
        }
        Ok(weights)
    }

    fn read_rows(&mut self, bytes: &mut &[u8]) -> Option<()> {
        for row in self.rows.iter_mut() {
            *row = packing::unpack(bytes)?;
        }
        Some(())
    }

    /// Before version 3 there were no windows and no gates, which is the same as having every gate open.
    fn read_ungated_rows(&mut self, bytes: &mut &[u8]) -> Result<(), WeightsError> {
        let stored = bytes.split_off(..UNGATED_ROWS * CHANNELS).ok_or(WeightsError::Length)?;
        let mut stored = stored.as_chunks::<CHANNELS>().0.iter().map(|&values| bytemuck::cast(values));
        self.rows[..EMPTINESS.start].iter_mut().zip(&mut stored).for_each(|(row, values)| *row = values);
        for (pair, values) in self.rows[EMPTINESS].as_chunks_mut().0.iter_mut().zip(stored) {
            *pair = [values, OPEN];
        }
        Ok(())
    }

    #[cfg(any(test, feature = "train"))]
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let mut body = Vec::new();
        self.rows.iter().for_each(|row| packing::pack(row, &mut body));
        for head in self.heads.iter() {
            body.extend(bytemuck::bytes_of(&head.weights));
            body.extend(
                head.biases
                    .iter()
                    .chain(&head.outputs)
                    .chain([&head.offset])
                    .flat_map(|value| value.to_le_bytes()),
            );
        }
        for spread in self.spreads.as_flattened() {
            body.extend([spread.from_evaluation, spread.from_probe].map(u16::to_le_bytes).as_flattened());
        }
        body.extend(self.stretch.0.to_le_bytes());
        file(VERSION, &body)
    }
}

#[cfg(any(test, feature = "train"))]
fn file(version: u32, body: &[u8]) -> Vec<u8> {
    [&MAGIC[..], &version.to_le_bytes(), &crc32fast::hash(body).to_le_bytes(), body].concat()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::othello::Board;
    use crate::game::{Game, Move, Position};

    #[test]
    fn the_built_in_file_survives_a_round_trip() {
        assert!(Weights::built_in().to_bytes() == include_bytes!("../../../assets/othello.weights"));
    }

    /// Stored files rely on the packing, the order of the rows and the windows' keys.
    #[test]
    fn a_file_of_version_3_keeps_its_meaning() {
        let mut state = 1_u32;
        let mut next = || {
            state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            (state >> 24) as u8
        };
        let mut body = Vec::new();
        for _row in 0..303_664 {
            let (form, length, mask) = [(0, 0, 0), (3, 16, 255), (254, 32, 7)][usize::from(next()) % 3];
            body.push(form);
            body.extend((0..length).map(|_| next() & mask));
        }
        for _head in 0..20 {
            body.extend((0..32 * 16 * 4).map(|_| next()));
            body.extend((0..16 + 16 + 1).flat_map(|_| (i32::from(next()) - 128).to_le_bytes()));
        }
        body.extend([0; 65 * 65 * 4 + 2]);
        let weights = Weights::from_bytes(&file(3, &body)).unwrap();

        let (mut position, mut scores) = (Position::start(Game::Othello), Vec::new());
        for moves in ["f5f4d3c4c3e6b4a4", "f3d2c2g4d1e2f2f1g2h1h2h3h5", "b2b3h4a2b1f7c5e3e7c1a3a1g7"] {
            position = Move::parse_list(Game::Othello, moves)
                .unwrap()
                .into_iter()
                .fold(position, |position, next| position.after(next));
            scores.push(weights.evaluate_board(position.board()));
        }
        assert_eq!(scores, [59, -182, 228]);
    }

    #[test]
    fn rows_of_version_2_are_added_exactly_however_large_they_are() {
        // Every channel sums eight rows of 100 and then nine of -85, so a byte would overflow on the way.
        let weight = |row: usize| if (4096..4096 + 109_350).contains(&row) { 100 } else { -85_i8 };
        let mut body: Vec<u8> = (0..UNGATED_ROWS).flat_map(|row| [weight(row) as u8; CHANNELS]).collect();
        for _head in 0..20 {
            body.extend([1; 32 * 16 * 4]);
            body.extend(
                [[0; 16], [16_i32; 16]].as_flattened().iter().chain(&[0]).flat_map(|n| n.to_le_bytes()),
            );
        }
        body.extend([0; 65 * 65 * 4 + 2]);
        let weights = Weights::from_bytes(&file(2, &body)).unwrap();
        let rewritten = Weights::from_bytes(&weights.to_bytes()).unwrap();
        assert_eq!(
            [weights, rewritten].map(|weights| weights.evaluate_board(Board::START)),
            [35 * 128 / 16; 2]
        );
    }

    #[test]
    fn each_kind_of_damage_is_named() {
        let sound = Weights::built_in().to_bytes();
        let with_flipped_bit = |at: usize| {
            let mut bytes = sound.clone();
            bytes[at] ^= 4;
            Weights::from_bytes(&bytes)
        };
        assert!(matches!(with_flipped_bit(0), Err(WeightsError::NotWeights)));
        assert!(matches!(with_flipped_bit(MAGIC.len()), Err(WeightsError::Version(7))));
        assert!(matches!(with_flipped_bit(sound.len() - 1), Err(WeightsError::Checksum)));
        for length in [MAGIC.len(), MAGIC.len() + 8, sound.len() / 2, sound.len() - 1] {
            assert!(matches!(Weights::from_bytes(&sound[..length]), Err(WeightsError::Length)));
        }
        assert!(matches!(Weights::from_bytes(&[&sound[..], &[0]].concat()), Err(WeightsError::Length)));
    }
}
