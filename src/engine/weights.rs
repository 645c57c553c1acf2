//! What the bot values, as data. About 100 is one row of attack. In digging, 500 is about two
//! pieces.

use super::HumanModel;
use super::dig::{DigWeights, Obstruction};
use crate::game::{BackToBack, Gravity, Hazard, Movement, Rules, Scoring};

/// What a typical row of attack adds to an evaluation.
pub const ROW_OF_ATTACK: i32 = 100;

/// Weights with their names.
#[cfg(feature = "workshop")]
type Entries<'a> = Vec<(&'static str, &'a mut i32)>;

/// Declares [`Weights`] from one list of names and tuned values, so that the tuner can walk them.
macro_rules! weights {
    ($($(#[$doc:meta])* $name:ident: $tuned:expr,)*) => {
        /// What each feature of a board, and each kind of lock, adds to an evaluation.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct Weights {
            $($(#[$doc])* pub $name: i32,)*
            /// `None` unless the aim is to clear garbage.
            pub dig: Option<DigWeights>,
            /// If there is one, a search tries only the moves that such a player would think of.
            pub human: Option<HumanModel>,
            /// Whether the neural network evaluates boards, in place of the features' weights.
            pub uses_network: bool,
            /// The coach scales differences in evaluation by this, so that a mistake costs about as
            /// many rows with every set of weights. Tuning alone does not fix their scale.
            pub loss_percent: i32,
        }

        impl Weights {
            /// For sending garbage and surviving it. Tuned by self-play; see docs/engine.md.
            pub const ATTACK: Self = Self { $($name: $tuned,)* dig: None, human: None, uses_network: false, loss_percent: 100 };
            pub const ZERO: Self = Self { $($name: 0,)* dig: None, human: None, uses_network: false, loss_percent: 100 };

            /// Each weight with its name, and those for digging, for the tuners.
            #[cfg(feature = "workshop")]
            pub fn entries_and_dig(&mut self) -> (Entries<'_>, Option<&mut DigWeights>) {
                (vec![$((stringify!($name), &mut self.$name),)*], self.dig.as_mut())
            }
        }
    };
}

weights! {
    /// Each row of the highest column, with the garbage that is coming.
    height: 2,
    /// Added for each of those rows over 10.
    height_over_10: -46,
    /// Added again for each over 15.
    height_over_15: -144,
    /// Each row over 12 in the columns where pieces spawn.
    spawn_height: -44,
    /// Each empty cell with a block somewhere above it.
    hole: -37,
    /// Added for a hole that is open from the side.
    overhang: 32,
    row_with_holes: -35,
    /// Each block that lies up to six rows over a hole.
    cover: -32,
    /// Each block over the highest row with a hole, which is the next to dig out.
    lid: -8,
    /// Each change between block and gap along a row.
    row_transitions: -54,
    /// Each step in height between neighbouring columns, leaving out the well.
    bump: -2,
    /// The square of each such step.
    bump_squared: -2,
    /// Each row, up to four, that an I in the well would clear.
    well: 18,
    /// Each further row of the well, up to six.
    deep_well: 8,
    /// A well in the first, second or third column from the nearer wall.
    well_at_wall: 0,
    well_beside_wall: -16,
    well_in_third: 16,
    /// Each column besides the well that only an I can fill.
    pit: -44,
    /// A T-slot, by the rows that it would clear.
    slot_clearing_0: 46,
    slot_clearing_1: 132,
    slot_clearing_2: 235,
    slot_clearing_3: 216,
    /// Each two rows that a second T-slot would clear, after the first is used.
    second_slot: 110,
    /// Each piece that a ready slot must wait for its T.
    slot_wait: -16,
    /// The last clear was a difficult one, so the next can be back-to-back.
    back_to_back: 88,
    /// Each difficult clear of the chain, up to five. A longer chain counts by its surge.
    chain: 0,
    /// Each row of the surge that is stored.
    surge: 100,
    /// Each clear, up to six, of a combo that is still going.
    combo_alive: 46,
    /// A T or an I in hold.
    held_t: 58,
    held_i: 30,
    /// Each row of attack, however it is made.
    attack: 100,
    /// Each kind of clear, on top of its attack.
    single: -34,
    double: -134,
    triple: -190,
    quad: -21,
    mini_spin: -116,
    spin_single: -48,
    spin_double: 4,
    spin_triple: -3,
    perfect_clear: 84,
    /// A T placed without a full spin that clears.
    wasted_t: -76,
    /// Added to a mini spin by another piece than the T.
    other_spin: 0,
    /// Each row of garbage that is cleared.
    dug: 0,
    /// Each cleared row, however it is cleared.
    line: 0,
}

impl Weights {
    /// For rules with surges and spins of every piece. Tuned by `workshop tune --rules tetrio`.
    const TETRIO: Self = Self {
        height: -7,
        height_over_10: -75,
        height_over_15: -54,
        spawn_height: 3,
        hole: -44,
        overhang: 128,
        row_with_holes: -58,
        cover: -83,
        lid: -7,
        row_transitions: -121,
        bump: -4,
        bump_squared: -11,
        well: 55,
        deep_well: 13,
        well_at_wall: 16,
        well_beside_wall: -39,
        well_in_third: 4,
        pit: -50,
        slot_clearing_0: 118,
        slot_clearing_1: 240,
        slot_clearing_2: 139,
        slot_clearing_3: 174,
        second_slot: 69,
        slot_wait: -23,
        back_to_back: 167,
        chain: 105,
        surge: 17,
        combo_alive: 67,
        held_t: 151,
        held_i: 66,
        single: -18,
        double: -54,
        triple: -229,
        quad: 36,
        mini_spin: 76,
        spin_single: -69,
        spin_double: 2,
        spin_triple: -34,
        perfect_clear: 151,
        wasted_t: -32,
        other_spin: 97,
        dug: 18,
        loss_percent: 65,
        ..Self::ATTACK
    };
    /// For the same rules at full strength. The network values the board.
    pub const NETWORK: Self = Self {
        attack: 85,
        surge: 75,
        uses_network: true,
        ..Self::ZERO
    };
    /// For clean, quick lines: every clear is as good as another, and spins are no goal.
    pub const LINES: Self = Self {
        height: -15,
        height_over_10: -60,
        height_over_15: -200,
        spawn_height: -50,
        hole: -200,
        overhang: 30,
        row_with_holes: -100,
        cover: -15,
        lid: -15,
        row_transitions: -18,
        bump: -10,
        bump_squared: -3,
        pit: -50,
        line: 20,
        ..Self::ZERO
    };
    /// For a beginner: a clean stack beside a well, and no interest in T-spins.
    pub const QUADS: Self = Self {
        height: -5,
        well: 25,
        well_at_wall: 20,
        held_i: 30,
        quad: 250,
        ..Self::LINES
    };
    /// For digging in few pieces. The features overlap, so a weight means little by itself.
    /// `workshop tune --dig` fits all but `height_over_15` and `row`, which sets the scale.
    pub const DIG: Self = Self {
        height: 1,
        hole: -151,
        overhang: 52,
        row_with_holes: -171,
        cover: 22,
        lid: -50,
        row_transitions: -84,
        bump: 13,
        bump_squared: 1,
        well: -63,
        pit: -108,
        dig: Some(DigWeights {
            row: 533,
            block: -21,
            held_o: -278,
            held_s_or_z: -163,
            obstructions: [
                Obstruction {
                    rows: 39,
                    gaps: -5,
                    runs: -69,
                },
                Obstruction {
                    rows: 78,
                    gaps: -14,
                    runs: -97,
                },
                Obstruction {
                    rows: 86,
                    gaps: -14,
                    runs: -36,
                },
                Obstruction {
                    rows: 51,
                    gaps: -9,
                    runs: -18,
                },
                Obstruction {
                    rows: 49,
                    gaps: -12,
                    runs: 16,
                },
            ],
        }),
        height_over_15: -200,
        ..Self::ZERO
    };
    /// For a narrow well, where the walls make heights meaningless.
    const COMBO: Self = Self {
        hole: -20,
        row_transitions: -15,
        line: -100,
        ..Self::ZERO
    };

    /// The weights for what a good player aims for under these rules.
    pub fn suited_to(rules: &Rules) -> Self {
        match rules.hazard {
            Hazard::FourWide => Self::COMBO,
            Hazard::Dig { .. } | Hazard::RisingGarbage => Self::DIG,
            Hazard::None if rules.line_goal.is_some() || rules.scoring == Scoring::LinesOnly => {
                Self::LINES
            }
            Hazard::None => match rules.attack.back_to_back {
                BackToBack::Charging { .. } => Self::TETRIO,
                BackToBack::Flat | BackToBack::Chaining => Self::ATTACK,
            },
        }
    }

    /// The evaluation of the bot at full strength. It is the network under the rules that it was
    /// trained for, and otherwise the same as [`Self::suited_to`].
    pub fn strongest_for(rules: &Rules) -> Self {
        let weights = Self::suited_to(rules);
        let is_as_trained = weights == Self::TETRIO
            && rules.movement == Movement::TETRIO
            && rules.gravity != Gravity::Instant
            && rules.hold;
        if is_as_trained {
            Self::NETWORK
        } else {
            weights
        }
    }

    /// The same weights, for a search that keeps to the moves that this player would find.
    pub fn as_played_by(self, human: HumanModel) -> Self {
        Self {
            human: Some(human),
            ..self
        }
    }

    /// Each weight with its name, for the tuner.
    #[cfg(feature = "workshop")]
    pub fn entries(&mut self) -> Entries<'_> {
        self.entries_and_dig().0
    }

    /// Whether T-spins and quads are worth more than the rows that they clear.
    pub fn rewards_difficult_clears(&self) -> bool {
        self.attack > 0
    }
}
