//! Blocks that the player did not place: attacks, and what each mode adds.

use std::collections::VecDeque;

use super::{Board, Cell, HEIGHT, Hazard, Tile, WIDTH};
use crate::rng::SeededRng;

/// The most rows of waiting garbage that rise after one lock.
pub(crate) const MAX_GARBAGE_PER_LOCK: u32 = 8;
/// The number of the RNG stream that chooses holes.
const HOLE_STREAM: u64 = 1;
/// The columns that are walls in the four-wide well.
const WALL_COLUMNS: [i32; 6] = [0, 1, 2, 7, 8, 9];
/// Higher than any kick can lift a piece in the four-wide well.
const WALL_HEIGHT: i32 = HEIGHT + 6;
/// The blocks that start in the four-wide well. An endless combo needs three left over.
const RESIDUE: [Cell; 3] = [
    Cell { x: 3, y: 0 },
    Cell { x: 4, y: 0 },
    Cell { x: 3, y: 1 },
];

/// A game's source of garbage: the attacks that have yet to rise, and where the holes will be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Garbage {
    /// Separate from the pieces' RNG, so that garbage never changes what is dealt.
    rng: SeededRng,
    /// The hole of the last row from [`Self::raise_row`].
    last_hole: Option<i32>,
    /// Oldest first.
    waiting: VecDeque<Attack>,
    /// The number of single rows that the mode has raised.
    pub raised: u32,
    /// The number of cleared rows that held garbage.
    pub dug: u32,
}

/// Rows of garbage from an opponent, which all have their hole in the same column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Attack {
    rows: u32,
    hole: i32,
}

impl Garbage {
    pub fn new(seed: u64) -> Self {
        Self {
            rng: SeededRng::stream(seed, HOLE_STREAM),
            last_hole: None,
            waiting: VecDeque::new(),
            raised: 0,
            dug: 0,
        }
    }

    /// The rows of all the attacks that have yet to rise.
    pub fn waiting(&self) -> u32 {
        self.waiting.iter().map(|attack| attack.rows).sum()
    }

    /// Queues an attack, and chooses its hole.
    pub fn receive(&mut self, rows: u32) {
        let hole = self.rng.below(WIDTH as usize) as i32;
        self.waiting.push_back(Attack { rows, hole });
    }

    /// Cancels waiting rows, oldest first, and returns what is left of the attack.
    pub fn cancel(&mut self, attack: u32) -> u32 {
        let cancelled: u32 = self.take(attack).iter().map(|taken| taken.rows).sum();
        attack - cancelled
    }

    /// Raises as many of the waiting rows as one lock allows.
    pub fn raise_waiting(&mut self, mut board: Board) -> Board {
        for attack in self.take(MAX_GARBAGE_PER_LOCK) {
            board = board.raised(attack.rows as i32, attack.hole);
        }
        board
    }

    /// Removes up to `max_rows` from the queue, oldest first. This may split an attack.
    fn take(&mut self, max_rows: u32) -> Vec<Attack> {
        let mut taken = Vec::new();
        let mut rows_left = max_rows;
        for attack in &mut self.waiting {
            let rows = attack.rows.min(rows_left);
            if rows > 0 {
                taken.push(Attack { rows, ..*attack });
                attack.rows -= rows;
                rows_left -= rows;
            }
        }
        self.waiting.retain(|attack| attack.rows > 0);
        taken
    }

    /// Raises one row, whose hole is not under that of the row before.
    pub fn raise_row(&mut self, board: &Board) -> Board {
        let columns: Vec<i32> = (0..WIDTH).filter(|&x| Some(x) != self.last_hole).collect();
        let hole = self.rng.pick(&columns);
        self.last_hole = Some(hole);
        self.raised += 1;
        board.raised(1, hole)
    }

    /// Adds the blocks that the mode starts with.
    pub fn starting_board(&mut self, mut board: Board, hazard: Hazard) -> Board {
        if hazard == Hazard::FourWide && board.is_empty() {
            board = board.with(RESIDUE.map(|cell| (cell, Tile::Garbage)));
        }
        self.top_up(board, hazard)
    }

    /// Replaces those of the mode's own blocks that a clear removed.
    pub fn top_up(&mut self, mut board: Board, hazard: Hazard) -> Board {
        match hazard {
            Hazard::Dig { rows, shown } => {
                let rows_due = rows.min(self.dug + shown);
                while self.raised < rows_due {
                    board = self.raise_row(&board);
                }
                board
            }
            Hazard::FourWide => {
                let walls_in_row = |y| WALL_COLUMNS.map(|x| (Cell { x, y }, Tile::Garbage));
                board.with((0..WALL_HEIGHT).flat_map(walls_in_row))
            }
            Hazard::None | Hazard::RisingGarbage => board,
        }
    }
}
