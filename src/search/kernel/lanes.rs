//! Several bitboards side by side in a vector register, so that one function serves them all at once.

use std::ops::{Add, BitXor, Mul};

use crate::game::othello::Bits;

/// One or more 64-bit numbers. Every operation acts on each of them, and products must fit in 32 bits.
pub(crate) trait Lanes:
    Bits + BitXor<u64, Output = Self> + Add<Output = Self> + Mul<u64, Output = Self>
{
    const COUNT: usize;

    fn count_ones(self) -> Self;

    /// Writes the lanes to the start of `values`.
    fn store(self, values: &mut [u64]);

    /// Adds the lanes' low 16 bits to the start of `sums`.
    fn add_to(self, sums: &mut [u16]);
}

impl Lanes for u64 {
    const COUNT: usize = 1;

    #[inline(always)]
    fn count_ones(self) -> Self {
        self.count_ones().into()
    }

    #[inline(always)]
    fn store(self, values: &mut [u64]) {
        values[0] = self;
    }

    #[inline(always)]
    fn add_to(self, sums: &mut [u16]) {
        sums[0] += self as u16;
    }
}

/// Defines `$name` as [`Lanes`] in an x86 register, from the intrinsics for that width. Only a
/// kernel whose token shows that the CPU has them may make one.
#[cfg(target_arch = "x86_64")]
macro_rules! x86_lanes {
    ($name:ident($vector:ty; $count:literal): $and:ident $or:ident $xor:ident $add:ident $mul:ident
        $shl:ident $shr:ident $count_ones:ident) => {
        #[derive(Clone, Copy)]
        pub(crate) struct $name($vector);

        x86_lanes!(@operator $name, BitAnd<Self> bitand $and, |other| other.0);
        x86_lanes!(@operator $name, BitOr<Self> bitor $or, |other| other.0);
        x86_lanes!(@operator $name, Add<Self> add $add, |other| other.0);
        x86_lanes!(@operator $name, BitAnd<u64> bitand $and, |other| cast([other; $count]));
        x86_lanes!(@operator $name, BitXor<u64> bitxor $xor, |other| cast([other; $count]));
        x86_lanes!(@operator $name, Mul<u64> mul $mul, |other| cast([other; $count]));
        x86_lanes!(@operator $name, Shl<u32> shl $shl, |other| cast([u64::from(other); $count]));
        x86_lanes!(@operator $name, Shr<u32> shr $shr, |other| cast([u64::from(other); $count]));

        impl std::ops::Not for $name {
            type Output = Self;

            #[inline(always)]
            fn not(self) -> Self {
                self ^ u64::MAX
            }
        }

        impl $crate::game::othello::Bits for $name {}

        impl Lanes for $name {
            const COUNT: usize = $count;

            #[inline(always)]
            fn count_ones(self) -> Self {
                // SAFETY: `self` exists, so the CPU has these instructions.
                Self(unsafe { $count_ones(self.0) })
            }

            #[inline(always)]
            fn store(self, values: &mut [u64]) {
                values[..$count].copy_from_slice(&cast::<_, [u64; $count]>(self.0));
            }

            #[inline(always)]
            fn add_to(self, sums: &mut [u16]) {
                for (sum, lane) in sums[..$count].iter_mut().zip(cast::<_, [u64; $count]>(self.0)) {
                    *sum += lane as u16;
                }
            }
        }
    };
    (@operator $name:ident, $trait:ident<$right:ty> $method:ident $intrinsic:ident, |$other:ident| $vector:expr) => {
        impl std::ops::$trait<$right> for $name {
            type Output = Self;

            #[inline(always)]
            fn $method(self, $other: $right) -> Self {
                // SAFETY: `self` exists, so the CPU has this instruction.
                Self(unsafe { $intrinsic(self.0, $vector) })
            }
        }
    };
}
#[cfg(target_arch = "x86_64")]
pub(super) use x86_lanes;
