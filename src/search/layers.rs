//! The shapes of the network's layers, which the kernels compute and the evaluation fills.

use bytemuck::{Pod, Zeroable};

/// The patterns of a corner, each of which has a row for every state of its squares.
pub(crate) const SHAPES: usize = 12;
/// The windows of a corner, which see the legal moves on their squares too.
pub(crate) const WINDOWS: usize = 4;
/// A corner reads its patterns, two blocks of legal moves for each side, its emptiness and its windows.
pub(crate) const ROWS_PER_CORNER: usize = SHAPES + 4 + 1 + WINDOWS;
/// The last of those, its emptiness and its windows, each have a row of gates too.
pub(crate) const GATES_PER_CORNER: usize = 1 + WINDOWS;
/// The numbers that a corner passes on.
pub(crate) const CHANNELS: usize = 32;
/// The units in the hidden layer.
pub(crate) const HIDDEN: usize = 16;
/// The number of hidden layers: ten stages of the game, each with either parity.
pub(crate) const HEADS: usize = 20;

/// The values or the gates for one state of one input, or a sum of such.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(32))]
pub(crate) struct Row(pub(crate) [i8; CHANNELS]);

/// The top of a clipped value, and a gate that is wide open. One row can move a sum twice as far.
pub(crate) const MAX_ACTIVATION: i8 = 64;

/// One corner's values times its gates. A kernel can add four products of these with any weights in 16 bits.
pub(crate) type Activations = [u8; CHANNELS];

/// The hidden and output layers for one stage of the game.
#[derive(Clone, Copy, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Head {
    /// For each four inputs, each unit's weights for them.
    pub(crate) weights: [[[i8; 4]; HIDDEN]; CHANNELS],
    pub(crate) biases: [i32; HIDDEN],
    pub(crate) outputs: [i32; HIDDEN],
    /// Added to the result, in hundredths of a disc.
    pub(crate) offset: i32,
}

impl Head {
    /// The bits dropped from a hidden unit.
    pub(crate) const HIDDEN_SHIFT: i32 = 4;
    /// The bits dropped from the output to leave hundredths of a disc.
    pub(crate) const OUTPUT_SHIFT: i32 = 8;

    #[inline(always)]
    pub(crate) fn index(empties: u32) -> usize {
        ((empties as usize / 6).min(HEADS / 2 - 1) * 2) | (empties as usize % 2)
    }
}
