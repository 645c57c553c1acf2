//! A position and its solution as they are written in a lesson.

use crate::coach::exercise::{Aim, Exercise, Goal, Guide, OpponentEvent, steps_of};
use crate::engine::Placement;
use crate::formats::board_text::parse_pieces;
use crate::game::{
    Board, Cell, Event, GameState, HEIGHT, Millis, Mode, Orientation, Piece, Setup, Speed, Spin,
    Tetromino, WIDTH,
};

/// In a real game, attacks are timed for a player who takes this long over each piece.
const TIME_PER_PIECE: Millis = 3_000;
/// Attacks leave their holes in the rightmost column, where the lessons keep the well.
const ATTACK_HOLE: u8 = WIDTH as u8 - 1;
const MAX_PREVIEWS: usize = 5;

/// The text from which an exercise is made. Tests check that each one parses and is solved.
#[derive(Debug)]
pub struct Puzzle {
    /// Rows from the top down, joined by `/`.
    pub board: &'static str,
    pub queue: &'static str,
    pub aim: Aim,
    /// The most pieces that the player may place.
    pub pieces: usize,
    /// A word for each move: the piece, the way that it faces and its leftmost column, as in `JE0`.
    /// A piece that is not simply dropped has its lowest row too, as in `TS3/0`.
    pub solution: &'static str,
    pub has_hold: bool,
    /// How fast pieces fall in a real game, as zen counts it. With 0 they wait for the player.
    pub speed: u8,
    /// For each attack, the pieces that come before it and its rows.
    pub attacks: &'static [(usize, u8)],
}

impl Puzzle {
    /// What a puzzle has unless it says otherwise.
    pub const DEFAULTS: Self = Self {
        board: "",
        queue: "",
        aim: Aim::NoPits,
        pieces: 1,
        solution: "",
        has_hold: true,
        speed: 0,
        attacks: &[],
    };

    pub fn exercise(&self) -> Exercise {
        self.solved(false)
    }

    pub fn mirrored_exercise(&self) -> Exercise {
        self.solved(true)
    }

    /// The pieces of its queue.
    pub fn queue(&self) -> Vec<Tetromino> {
        parse_pieces(self.queue).expect("a lesson's queue is pieces")
    }

    /// The same board and goal with other pieces. The seed deals any that come after the queue.
    pub fn unsolved(&self, queue: Vec<Tetromino>, seed: u64) -> Exercise {
        self.starting_at(self.start(queue, seed, false))
    }

    fn solved(&self, is_mirrored: bool) -> Exercise {
        let mut exercise = self.starting_at(self.start(self.queue(), 0, is_mirrored));
        let mut words = self.solution.split(' ');
        let solved = exercise.played(|game| read_move(words.next()?, is_mirrored, game.state()));
        let moves = steps_of(&solved).into_iter().map(|step| step.placement);
        exercise.guide = Some(Guide::Moves(moves.collect()));
        exercise
    }

    fn starting_at(&self, start: GameState) -> Exercise {
        let attack = |&(piece, rows): &(usize, u8)| OpponentEvent {
            at: piece as Millis * TIME_PER_PIECE,
            piece,
            event: Event::AimedAttack {
                rows,
                hole: ATTACK_HOLE,
            },
        };
        let (aim, pieces) = (self.aim, self.pieces);
        Exercise {
            attacks: self.attacks.iter().map(attack).collect(),
            ..Exercise::new(start, Goal { aim, pieces })
        }
    }

    fn start(&self, queue: Vec<Tetromino>, seed: u64, is_mirrored: bool) -> GameState {
        let mut setup = Setup::new(Mode::Practice, seed);
        setup.queue = queue;
        if !self.board.is_empty() {
            setup.board = self.board.parse().expect("a lesson's board is rows");
        }
        if is_mirrored {
            setup.queue = setup.queue.iter().map(|kind| kind.mirrored()).collect();
            let flip = |(Cell { x, y }, tile)| {
                let x = WIDTH - 1 - x;
                (Cell { x, y }, tile)
            };
            setup.board = Board::default().with(setup.board.blocks().map(flip));
        }
        setup.custom.no_hold = !self.has_hold;
        setup.custom.previews = Some((setup.queue.len() - 1).min(MAX_PREVIEWS) as u8);
        let Some(speed) = Speed::new(self.speed) else {
            return GameState::new(&setup);
        };
        setup.mode = Mode::Versus;
        GameState::new(&setup).at_speed(speed)
    }
}

/// The placement that a word of a solution stands for.
fn read_move(word: &str, is_mirrored: bool, state: &GameState) -> Option<Placement> {
    let (place, row) = word.split_once('/').unzip();
    let &[letter, facing, column] = place.unwrap_or(word).as_bytes() else {
        return None;
    };
    let mut kind = Tetromino::from_letter(letter.into())?;
    let mut turns = "NESW".find(char::from(facing))?;
    if is_mirrored {
        (kind, turns) = (kind.mirrored(), (4 - turns) % 4);
    }
    let piece = Piece {
        kind,
        orientation: Orientation::CLOCKWISE[turns],
        at: Cell { x: 0, y: 0 },
    };
    let columns = piece.cells().map(|cell| cell.x);
    let column = i32::from(column.checked_sub(b'0')?);
    let dx = match is_mirrored {
        true => WIDTH - 1 - column - columns.iter().max()?,
        false => column - columns.iter().min()?,
    };
    let piece = match row {
        Some(row) => piece.offset(dx, row.parse::<i32>().ok()? - piece.lowest_row()),
        None => piece.offset(dx, HEIGHT).dropped(state.board()),
    };
    let is_spun = kind == Tetromino::T && row.is_some();
    let spin = if is_spun { Spin::Full } else { Spin::None };
    Some(Placement { piece, spin })
}
