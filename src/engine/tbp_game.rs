//! The game as a front end describes it to a bot over the Tetris Bot Protocol (TBP).

use super::{Field, Placement, Position};
use crate::game::{AttackRules, Clear, Space, Streak, Tetromino};

/// The search looks no further than this, however many pieces a front end shows.
const MAX_SEARCH_DEPTH: usize = 14;

/// What a TBP bot knows of a game. The server keeps one to search from, and the client keeps one
/// to know what an outside bot has been told.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TbpGame {
    pub field: Field,
    pub held: Option<Tetromino>,
    /// The active piece, then the previews.
    pub queue: Vec<Tetromino>,
    pub streak: Streak,
    /// What is left in the 7-bag after the queue, if the pieces come from bags.
    pub bag: Option<Vec<Tetromino>>,
}

impl TbpGame {
    /// The position to search from.
    pub fn position(&self) -> Position {
        let queue = self.queue.iter().copied().take(MAX_SEARCH_DEPTH).collect();
        let bag = self
            .bag
            .clone()
            .filter(|_| self.queue.len() <= MAX_SEARCH_DEPTH);
        Position {
            bag,
            ..Position::at_spawn(self.field, self.held, queue, self.streak)
        }
    }

    /// The new pieces that would make this the later game, if nothing else differs.
    pub fn pieces_until<'a>(&self, later: &'a Self) -> Option<&'a [Tetromino]> {
        if self.field != later.field || self.held != later.held || self.streak != later.streak {
            return None;
        }
        later.queue.strip_prefix(&self.queue[..])
    }

    /// Adds a piece to the end of the queue, and takes it out of the bag.
    pub fn add_piece(&mut self, kind: Tetromino) {
        self.queue.push(kind);
        if let Some(bag) = &mut self.bag {
            bag.retain(|&left| left != kind);
            if bag.is_empty() {
                bag.extend(Tetromino::ALL);
            }
        }
    }

    /// Makes a move, with a hold if its piece calls for one. A wrong move changes nothing.
    pub fn play(&mut self, Placement { piece, spin }: Placement) -> Result<(), &'static str> {
        let current = *self.queue.first().ok_or("there is no piece to play")?;
        let (held, taken_from_queue) = match self.held {
            held if piece.kind == current => (held, 1),
            Some(held) if piece.kind == held => (Some(current), 1),
            None if self.queue.get(1) == Some(&piece.kind) => (Some(current), 2),
            _ => return Err("that piece is neither in play nor in hold"),
        };
        if !self.field.fits(piece) {
            return Err("that piece does not fit there");
        }
        let (field, lines) = self.field.after(piece);
        self.queue.drain(..taken_from_queue);
        let clear = Clear::new(piece.kind, spin, lines, field.is_empty());
        let (streak, _) = self.streak.after(clear, &AttackRules::STANDARD);
        self.field = field;
        self.held = held;
        self.streak = streak;
        Ok(())
    }
}
