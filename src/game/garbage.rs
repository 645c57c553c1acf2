//! Blocks that the player did not place: attacks, and what each mode adds.

use std::collections::VecDeque;

use super::{Board, Cell, HEIGHT, Hazard, Tile, WIDTH};
use crate::rng::SeededRng;

/// The rows of waiting garbage that one lock lets in.
pub(crate) const MOST_AT_ONCE: u32 = 8;
/// Higher than any kick can lift a piece in the narrow well.
const WALL_HEIGHT: i32 = HEIGHT + 6;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Garbage {
    /// Apart from the pieces' stream, so that garbage never changes what is dealt.
    holes: SeededRng,
    last_hole: Option<i32>,
    waiting: VecDeque<Attack>,
    /// Single rows that the mode has raised.
    pub raised: u32,
    /// Cleared rows that held garbage.
    pub dug: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Attack {
    rows: u32,
    hole: i32,
}

impl Garbage {
    pub fn new(seed: u64) -> Self {
        Self {
            holes: SeededRng::stream(seed, 1),
            last_hole: None,
            waiting: VecDeque::new(),
            raised: 0,
            dug: 0,
        }
    }

    pub fn waiting(&self) -> u32 {
        self.waiting.iter().map(|attack| attack.rows).sum()
    }

    pub fn receive(&mut self, rows: u32) {
        let hole = self.holes.below(WIDTH as usize) as i32;
        self.waiting.push_back(Attack { rows, hole });
    }

    /// Cancels waiting rows, oldest first, and returns what is left of the attack.
    pub fn cancel(&mut self, attack: u32) -> u32 {
        attack
            - self
                .take(attack)
                .iter()
                .map(|cancelled| cancelled.rows)
                .sum::<u32>()
    }

    pub fn let_in(&mut self, board: Board) -> Board {
        let rising = self.take(MOST_AT_ONCE);
        rising.iter().fold(board, |board, attack| {
            board.raised(attack.rows as i32, attack.hole)
        })
    }

    fn take(&mut self, mut most: u32) -> Vec<Attack> {
        let mut taken = Vec::new();
        self.waiting.retain_mut(|attack| {
            let rows = attack.rows.min(most);
            taken.extend((rows > 0).then_some(Attack { rows, ..*attack }));
            most -= rows;
            attack.rows -= rows;
            attack.rows > 0
        });
        taken
    }

    /// Raises one row, whose hole is not under that of the row before.
    pub fn raise_row(&mut self, board: &Board) -> Board {
        let columns: Vec<i32> = (0..WIDTH).filter(|&x| Some(x) != self.last_hole).collect();
        let hole = self.holes.pick(&columns);
        self.last_hole = Some(hole);
        self.raised += 1;
        board.raised(1, hole)
    }

    /// The board at the start of a game.
    pub fn furnish(&mut self, board: Board, hazard: Hazard) -> Board {
        // A combo in a well four wide can only go on for ever with three blocks left over.
        let spare = [(3, 0), (4, 0), (3, 1)].map(|(x, y)| (Cell { x, y }, Tile::Garbage));
        let board = if hazard == Hazard::FourWide && board.is_empty() {
            board.with(spare)
        } else {
            board
        };
        self.top_up(board, hazard)
    }

    /// Replaces what a clear took of the mode's own blocks.
    pub fn top_up(&mut self, board: Board, hazard: Hazard) -> Board {
        match hazard {
            Hazard::Dig { rows, shown } => (self.raised..rows.min(self.dug + shown))
                .fold(board, |board, _| self.raise_row(&board)),
            Hazard::FourWide => {
                let row = |y| [0, 1, 2, 7, 8, 9].map(|x| (Cell { x, y }, Tile::Garbage));
                board.with((0..WALL_HEIGHT).flat_map(row))
            }
            Hazard::None | Hazard::RisingGarbage => board,
        }
    }
}
