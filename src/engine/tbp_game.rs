//! The game as a front end describes it to a bot over the Tetris Bot Protocol (TBP).

use super::field::without_rows;
use super::position::take_from_bag;
use super::{Field, Hold, Placement, Position};
use crate::game::{Clear, Rules, Space, Streak, Tetromino};

/// The search looks no further than this, however many pieces a front end shows.
const MAX_SEARCH_DEPTH: usize = 14;

/// What a TBP bot knows of a game. The server keeps one to search from, and the client keeps one
/// to know what an outside bot has been told.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TbpGame {
    /// The rules as far as the bot knows them.
    pub rules: Rules,
    pub field: Field,
    /// A bit for each row of the field that holds garbage.
    pub garbage_rows: u32,
    pub hold: Hold,
    /// The active piece, then the previews.
    pub queue: Vec<Tetromino>,
    pub streak: Streak,
    /// What is left in the 7-bag after the queue, if the pieces come from bags.
    pub bag: Option<Vec<Tetromino>>,
}

impl TbpGame {
    /// The position to search from.
    pub fn position(&self) -> Position {
        let queue = &self.queue[..self.queue.len().min(MAX_SEARCH_DEPTH)];
        let bag = self
            .bag
            .clone()
            .filter(|_| self.queue.len() <= MAX_SEARCH_DEPTH);
        Position {
            bag,
            garbage_rows: self.garbage_rows,
            ..Position::at_spawn(
                self.rules.as_published(),
                self.field,
                self.hold,
                queue,
                self.streak,
            )
        }
    }

    /// Every move that the bot could think legal.
    pub fn placements(&self) -> Vec<Placement> {
        Position::at_spawn(self.rules, self.field, self.hold, &self.queue, self.streak).first_moves
    }

    /// The pieces that `later` adds to the queue, or `None` if it differs in any other way.
    pub fn pieces_until<'a>(&self, later: &'a Self) -> Option<&'a [Tetromino]> {
        if self.field != later.field || self.hold != later.hold || self.streak != later.streak {
            return None;
        }
        later.queue.strip_prefix(&self.queue[..])
    }

    /// Adds a piece to the end of the queue, and takes it out of the bag.
    pub fn add_piece(&mut self, kind: Tetromino) {
        self.queue.push(kind);
        if let Some(bag) = &mut self.bag {
            take_from_bag(bag, kind);
        }
    }

    /// Makes a move, with a hold if its piece calls for one. A wrong move changes nothing.
    pub fn play(&mut self, Placement { piece, spin }: Placement) -> Result<(), &'static str> {
        if self.queue.is_empty() {
            return Err("there is no piece to play");
        }
        let played = self.hold.play(piece.kind, &self.queue);
        let (hold, queue) = played.ok_or("that piece is neither in play nor in hold")?;
        if !self.field.fits(piece) {
            return Err("that piece does not fit there");
        }
        let filled = self.field.with_piece(piece);
        let (field, lines) = filled.cleared();
        self.garbage_rows = without_rows(self.garbage_rows, filled.full_rows());
        self.queue = queue.to_vec();
        let clear = Clear::new(piece.kind, spin, lines, field.is_empty());
        let (streak, _) = self.streak.after(clear, &self.rules.attack);
        self.field = field;
        self.hold = hold;
        self.streak = streak;
        Ok(())
    }
}
