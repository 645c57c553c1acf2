//! Blocks that the player did not place: attacks, and what each mode adds.

use super::incoming::Incoming;
use super::{Board, Cell, GarbageRules, HEIGHT, Hazard, Tile, WIDTH};
use crate::rng::SeededRng;

/// The number of the RNG stream that chooses holes.
const HOLE_STREAM: u64 = 1;
/// The columns that are walls in the four-wide well.
const WALL_COLUMNS: [i32; 6] = [0, 1, 2, 7, 8, 9];
/// The height of the four-wide well's walls. No kick can lift a piece over them.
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
    /// This is separate from the pieces' RNG, so that garbage never changes what is dealt.
    rng: SeededRng,
    /// The hole of the last row from [`Self::raise_row`].
    last_hole: Option<i32>,
    pub incoming: Incoming,
    /// The number of single rows that the mode has raised.
    pub raised: u32,
    /// The number of cleared rows that held garbage.
    pub dug: u32,
}

impl Garbage {
    pub fn new(seed: u64, rules: GarbageRules) -> Self {
        Self {
            rng: SeededRng::stream(seed, HOLE_STREAM),
            last_hole: None,
            incoming: Incoming::new(seed, rules),
            raised: 0,
            dug: 0,
        }
    }

    /// Draws all future holes again from a new seed.
    #[cfg(feature = "workshop")]
    pub fn reseed(&mut self, seed: u64) {
        self.rng = SeededRng::stream(seed, HOLE_STREAM);
        self.incoming.reseed(&mut self.rng);
    }

    /// Queues an attack. If it has no `hole` of its own, the rules choose.
    pub fn receive(&mut self, rows: u8, hole: Option<u8>) {
        let hole = hole.map(|x| i32::from(x).min(WIDTH - 1));
        self.incoming.receive(rows.into(), hole, &mut self.rng);
    }

    /// Raises one row, with its hole in a different column from the previous row's.
    pub fn raise_row(&mut self, board: &Board) -> Board {
        let columns: Vec<i32> = (0..WIDTH).filter(|&x| Some(x) != self.last_hole).collect();
        let hole = self.rng.pick(&columns);
        self.last_hole = Some(hole);
        self.raised += 1;
        board.raised(&[hole])
    }

    /// Adds the blocks that the mode starts with.
    pub fn starting_board(&mut self, mut board: Board, hazard: Hazard) -> Board {
        if hazard == Hazard::FourWide && board.is_empty() {
            board = board.with(RESIDUE.map(|cell| (cell, Tile::Garbage)));
        }
        self.top_up(board, hazard)
    }

    /// Replaces the mode's own blocks, such as rows to dig, after a clear has removed some.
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
