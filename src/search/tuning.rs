//! The constants that decide where the midgame search spends its effort.
//!
//! They suit the built-in network. `banmen train tune` finds them again for another.

/// Lists each constant once: its value, and the step by which tuning tries it up and down.
macro_rules! constants {
    ($($(#[$doc:meta])* $name:ident = $value:literal, step $step:literal;)*) => {
        /// One value for each constant.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) struct Tuning {
            $($(#[$doc])* pub(super) $name: i32,)*
        }

        impl Tuning {
            pub(crate) const BUILT_IN: Self = Self { $($name: $value,)* };

            /// Each constant's name, step and value.
            #[cfg(feature = "train")]
            pub(crate) fn constants(&mut self) -> Vec<(&'static str, i32, &mut i32)> {
                vec![$((stringify!($name), $step, &mut self.$name),)*]
            }
        }
    };
}

constants! {
    /// A node of depth 1 keeps this many 256ths of its own evaluation in its score.
    blend_at_one = 64, step 30;
    /// The same at depth 2.
    blend_at_two = 36, step 20;
    /// The same at depths 3 and 4.
    blend_when_shallow = 19, step 12;
    /// The same at any greater depth.
    blend_when_deep = 2, step 5;

    /// The lead by which the evaluation alone ends a node of depth 1, in percent of its spread.
    margin_at_one = 88, step 35;
    /// The same at depth 2.
    margin_at_two = 155, step 35;
    /// What each further ply adds to that.
    margin_per_ply = 45, step 25;
    /// The most that it grows to.
    widest_margin = 408, step 120;
    /// The lead by which a shallow probe ends a node, in percent of its spread.
    probe_margin = 139, step 35;
    /// A probe is tried only if the evaluation has this percentage of that lead already.
    probe_gate = 124, step 20;

    /// Every move but the first is searched this many hundredths of a ply less deeply.
    reduction = 11, step 35;
    /// More, times the binary logarithms of the depth and of the move's place in the order.
    reduction_for_lateness = 24, step 10;
    /// More, for each disc by which the move's evaluation falls short of the score to beat.
    reduction_for_shortfall = 55, step 15;

    /// The hundredths of a disc that a move loses in the order for each reply, for each ply to go.
    reply_cost = 12, step 8;
    /// The move with the best forecast goes first, unsorted, if it clears the score to beat by this.
    clear_lead = 1, step 60;
    /// What each ply to go adds to that.
    clear_lead_per_ply = 46, step 30;
    /// How far either side of the last score a pass first looks, in hundredths of a disc.
    aspiration_width = 290, step 120;
}
