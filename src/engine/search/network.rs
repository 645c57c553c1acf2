//! The learnt evaluation: a small neural network that predicts the attack still to come.
//!
//! Every input is on or off, and only about 60 are on at once. So the hidden layer is the sum of
//! that many rows of a table, and the output is a weighted sum of its positive units.
//!
//! After any change to the inputs or the rewards, `workshop train` must make a new `network.bin`.

use multiversion::multiversion;

use super::lock::Lock;
use super::node::Node;
use crate::engine::features::{Scan, with_scan};
use crate::engine::field::height_of;
use crate::engine::{COLUMNS, Features, Field, USEFUL_SLOT_LINES, Weights};
use crate::game::{Movement, Tetromino};

/// The number of inputs that [`for_each_input`] chooses from.
pub const INPUTS: usize = 5_966;
/// The input that is always on.
pub const BIAS_INPUT: usize = 0;
/// The number of units in the hidden layer.
pub const HIDDEN: usize = 32;
/// The output is divided by this, to leave about 100 for a row of attack.
pub const OUTPUT_DIVISOR: i32 = 1 << 13;

/// Each attack earns this on top of its rows. It makes garbage with a new hole, so several small
/// attacks are harder to dig through than one large one.
const REWARD_PER_ATTACK: i32 = 60;
/// A stack up to this height has room for almost any attack.
const SAFE_HEIGHT: i32 = 6;
/// A lock that clears nothing costs this, times the square of the rows over [`SAFE_HEIGHT`].
const RISK_COST: i32 = 2;

/// The network sees the patterns of this many rows, from the top of the stack down.
const PATTERN_ROWS: usize = 16;
/// A step between two columns counts as no higher than this.
const MAX_STEP: i32 = 4;
/// The widest gap in a row whose surroundings are an input. A spin can fill no wider one.
const MAX_GAP: u32 = 3;

/// A row of weights for each input, and then one for the output. Each weight is a little-endian
/// `i16`. The alignment keeps a row within one cache line.
#[repr(align(64))]
pub struct Network(pub [u8; 2 * HIDDEN * (INPUTS + 1)]);

impl Network {
    /// The network for TETR.IO's rules, which `workshop train` writes.
    pub fn tetrio() -> &'static Self {
        const { &Self(*include_bytes!("network.bin")) }
    }

    #[inline(always)]
    fn row(&self, index: usize) -> &[[u8; 2]; HIDDEN] {
        &self.0.as_chunks().0.as_chunks().0[index]
    }
}

/// The reward for a lock on `parent`, in a search that uses the network.
#[inline(always)]
pub fn lock_reward(lock: &Lock, parent: &Node, weights: &Weights) -> i32 {
    let garbage = lock.garbage;
    if lock.clear.lines == 0 {
        // Such a lock lets in any garbage that the search could not see. The network values only
        // the end of a line, so without this the bot would stack high on the way there.
        let height = lock.field.spawn_height() + i32::from(garbage.risen + garbage.waiting);
        return -RISK_COST * (height - SAFE_HEIGHT).max(0).pow(2);
    }
    // Rows that cancel garbage earn nothing here, since the board is better for them.
    let cancelled = parent.garbage.waiting - garbage.waiting;
    let sent = lock.attack.saturating_sub(cancelled.into()) as i32;
    weights.attack * sent + REWARD_PER_ATTACK * i32::from(sent > 0)
}

/// The value of a node's state, where 0 is an average state.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
#[inline(never)]
pub fn evaluate(network: &Network, node: &Node, upcoming: &Upcoming, movement: &Movement) -> i32 {
    let mut hidden = [0_i16; HIDDEN];
    for_each_input(
        node,
        upcoming,
        movement,
        #[inline(always)]
        |input| {
            let weights = network.row(input);
            for unit in 0..HIDDEN {
                hidden[unit] = hidden[unit].wrapping_add(i16::from_le_bytes(weights[unit]));
            }
        },
    );
    let weights = network.row(INPUTS);
    let mut output = 0;
    for unit in 0..HIDDEN {
        output += i32::from(hidden[unit].max(0)) * i32::from(i16::from_le_bytes(weights[unit]));
    }
    output / OUTPUT_DIVISOR
}

/// What is known of when each tetromino will next come, as one of [`Self::CASES`] for each.
#[derive(Clone, Copy, Default)]
pub struct Upcoming([u8; 7]);

impl Upcoming {
    const CASES: i32 = 26;

    /// `bag` is what is left in the 7-bag after the `queue`, if that is known.
    pub fn new(queue: &[Tetromino], bag: Option<&[Tetromino]>) -> Self {
        let bag = bag.unwrap_or(&Tetromino::ALL);
        let until_new_bag = (queue.len() + bag.len()).min(10) as u8;
        Self(Tetromino::ALL.map(
            |kind| match queue.iter().position(|&queued| queued == kind) {
                Some(wait) => wait.min(5) as u8,
                None if bag.contains(&kind) => 5 + until_new_bag,
                None => 15 + until_new_bag,
            },
        ))
    }
}

/// Calls `visit` with the index of each input that is on.
#[inline(always)]
pub fn for_each_input(
    node: &Node,
    upcoming: &Upcoming,
    movement: &Movement,
    mut visit: impl FnMut(usize),
) {
    visit(BIAS_INPUT);
    let mut inputs = Inputs {
        visit,
        next: BIAS_INPUT + 1,
    };
    let (slot_lines, features) = with_scan!(node.field, |scan| slot_and_features(scan, movement));
    inputs.add_state(node, upcoming);
    inputs.add_features(slot_lines, &features);
    inputs.add_columns(&node.field);
    inputs.add_rows(&node.field);
    debug_assert_eq!(inputs.next, INPUTS);
}

/// The rows that the board's T-slot would clear, if it has one, and the board's features. If the
/// slot is worth a T, they are the features after the T-spin.
#[inline(always)]
fn slot_and_features<const WORDS: usize>(
    mut scan: Scan<WORDS>,
    movement: &Movement,
) -> (Option<u32>, Features) {
    let slot = scan.best_usual_t_slot(movement);
    if let Some(slot) = slot
        && slot.lines >= USEFUL_SLOT_LINES
    {
        scan = Scan::new(scan.field.after(slot.piece).0);
    }
    (slot.map(|slot| slot.lines), scan.features())
}

/// Numbers the inputs in groups, in the order in which they are added.
struct Inputs<F> {
    visit: F,
    /// The index of the first input of the next group.
    next: usize,
}

impl<F: FnMut(usize)> Inputs<F> {
    /// Reserves a group of `size` inputs, and returns the index of its first.
    #[inline(always)]
    fn group(&mut self, size: usize) -> usize {
        self.next += size;
        self.next - size
    }

    /// Adds a group with an input for each value below `size`. A larger value counts as the last.
    #[inline(always)]
    fn one_hot(&mut self, value: i32, size: i32) {
        let first = self.group(size as usize);
        (self.visit)(first + (value as u32).min(size as u32 - 1) as usize);
    }

    /// Adds the pieces to come, the streak, and the garbage with the danger that it brings.
    #[inline(always)]
    fn add_state(&mut self, node: &Node, upcoming: &Upcoming) {
        for case in upcoming.0 {
            self.one_hot(case.into(), Upcoming::CASES);
        }
        // Training never has an empty hold, so that counts as the least useful piece.
        self.one_hot(node.hold.piece().unwrap_or(Tetromino::O) as i32, 7);
        self.one_hot(node.streak.chain as i32, 18);
        self.one_hot(node.streak.clears_in_a_row as i32, 8);

        let garbage = node.garbage;
        let coming = i32::from(garbage.waiting + garbage.risen);
        self.one_hot(garbage.waiting.into(), 16);
        self.one_hot(garbage.risen.into(), 16);
        self.one_hot(node.field.height() + i32::from(garbage.risen), 25);
        self.one_hot(node.field.spawn_height() + coming, 30);
        self.one_hot(node.field.blocks() as i32 / 5 + 2 * coming, 50);
    }

    /// Adds the T-slot, and the features that the weighted sum uses too.
    #[inline(always)]
    fn add_features(&mut self, slot_lines: Option<u32>, features: &Features) {
        self.one_hot(slot_lines.map_or(0, |lines| 1 + lines as i32), 5);
        self.one_hot(features.holes - features.overhangs, 20);
        self.one_hot(features.overhangs, 8);
        self.one_hot(features.rows_with_holes, 16);
        self.one_hot(features.cover, 40);
        self.one_hot(features.lid, 12);
        self.one_hot(features.row_transitions / 2, 30);
        self.one_hot(features.bumps, 24);
        self.one_hot(features.pits, 4);
        self.one_hot(10 * features.well_depth + features.well_column as i32, 70);
    }

    /// Adds the shape of the surface at each column, and the cells just under it.
    #[inline(always)]
    fn add_columns(&mut self, field: &Field) {
        const STEPS: i32 = 2 * MAX_STEP + 1;
        let top = field.height();
        let mut heights = [0; COLUMNS];
        for (x, &column) in field.0.iter().enumerate() {
            heights[x] = height_of(column);
            // The three cells under the top block, where the floor counts as blocks.
            let under_top = (u64::from(!column) << 4 >> heights[x] & 0b111) as i32;
            self.one_hot(8 * (top - heights[x]).min(7) + under_top, 64);
        }
        let step = |x: usize| (heights[x + 1] - heights[x]).clamp(-MAX_STEP, MAX_STEP) + MAX_STEP;
        for x in 0..COLUMNS - 2 {
            self.one_hot(STEPS * step(x) + step(x + 1), STEPS * STEPS);
        }
    }

    /// Adds the pattern of each row. For a row with one narrow gap, it also adds the two rows over
    /// the gap, which show whether a spin could fill it, or how hard it is to dig out.
    #[inline(always)]
    fn add_rows(&mut self, field: &Field) {
        let patterns = self.group(1 << COLUMNS);
        let gaps = self.group((MAX_GAP as usize) << 10);

        let height = field.height() as usize;
        let count = height.min(PATTERN_ROWS);
        let rows = Rows::new(field.without_bottom_rows((height - count) as u32));
        // The two rows above the current one, each with two columns of wall on either side.
        const WALLS: u32 = 0b1111_0000_0000_0011;
        let mut above = [WALLS; 2];
        for y in (0..count).rev() {
            let row = rows.get(y);
            (self.visit)(patterns + row as usize);

            let empty = row ^ ((1 << COLUMNS) - 1);
            let (left, width) = (empty.trailing_zeros(), empty.count_ones());
            if (1..=MAX_GAP).contains(&width) && empty >> left >> width == 0 {
                let window = |row: u32| row >> (left + width / 2) & 0b11111;
                let case = (width - 1) << 10 | window(above[1]) << 5 | window(above[0]);
                (self.visit)(gaps + case as usize);
            }
            above = [row << 2 | WALLS, above[0]];
        }
    }
}

/// The lowest 16 rows of a field, packed so that a whole row can be read in a few steps.
///
/// Each word has four lanes of 16 bits. Column `x` is lane `x / 3` of word `x % 3`.
struct Rows([u64; 3]);

impl Rows {
    #[inline(always)]
    fn new(field: Field) -> Self {
        let mut words = [0; 3];
        for x in 0..COLUMNS {
            words[x % 3] |= u64::from(field.0[x] as u16) << (x / 3 * 16);
        }
        Self(words)
    }

    /// Row `y`, with a bit for each column.
    #[inline(always)]
    fn get(&self, y: usize) -> u32 {
        const LOWEST_BITS: u64 = 0x0001_0001_0001_0001;
        /// Multiplying by this lines up three bits of each lane in the highest lane.
        const GATHER: u64 = 1 << 48 | 1 << 35 | 1 << 22 | 1 << 9;
        let mut lanes = 0;
        for word in 0..3 {
            lanes |= (self.0[word] >> y & LOWEST_BITS) << word;
        }
        (lanes.wrapping_mul(GATHER) >> 48) as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_has_the_bit_of_each_column() {
        let field = Field([
            0xffff, 0, 0x8001, 0x1234, 0xfedc, 7, 0xaaaa, 0x5555, 0x0ff0, 0xc003,
        ]);
        let rows = Rows::new(field);
        for y in 0..PATTERN_ROWS {
            let expected: u32 = (0..COLUMNS).map(|x| (field.0[x] >> y & 1) << x).sum();
            assert_eq!(rows.get(y), expected, "row {y}");
        }
    }
}
