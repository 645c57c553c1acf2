//! The game as a front end describes it to a bot, move by move.

use super::{Field, Placement, Position};
use crate::game::{Space, Streak, Tetromino};

/// The search looks no further than this, however many pieces a front end shows.
const DEEPEST: usize = 14;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TbpGame {
    pub field: Field,
    pub held: Option<Tetromino>,
    /// From the piece in play on.
    pub queue: Vec<Tetromino>,
    pub streak: Streak,
    /// What is left in the bag after the queue, if the pieces come from bags.
    pub bag: Option<Vec<Tetromino>>,
}

impl TbpGame {
    pub fn position(&self) -> Position {
        let queue = self.queue.iter().copied().take(DEEPEST).collect();
        let bag = self.bag.clone().filter(|_| self.queue.len() <= DEEPEST);
        Position {
            bag,
            ..Position::at_spawn(self.field, self.held, queue, self.streak)
        }
    }

    /// The new pieces that would make this the later game, if nothing else differs.
    pub fn pieces_until<'a>(&self, later: &'a Self) -> Option<&'a [Tetromino]> {
        let is_same =
            (self.field, self.held, self.streak) == (later.field, later.held, later.streak);
        later
            .queue
            .strip_prefix(&self.queue[..])
            .filter(|_| is_same)
    }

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
        let (held, used) = match self.held {
            held if piece.kind == current => (held, 1),
            Some(held) if piece.kind == held => (Some(current), 1),
            None if self.queue.get(1) == Some(&piece.kind) => (Some(current), 2),
            _ => return Err("that piece is neither in play nor in hold"),
        };
        if !self.field.fits(piece) {
            return Err("that piece does not fit there");
        }
        let (field, lines) = self.field.after(piece);
        self.queue.drain(..used);
        (self.field, self.held, self.streak) = (
            field,
            held,
            self.streak.after(lines, spin, field.is_empty()).0,
        );
        Ok(())
    }
}
