//! Which pieces the hold lets a search play next. `update` applies the same rule to key presses.

use crate::game::{GameState, Tetromino};

/// Whether a game has hold, and what is in it.
///
/// A search sees one choice: it places the next piece, or the held one while the next takes its
/// place. When the known pieces run out, the held one can still be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Hold {
    Off,
    On(Option<Tetromino>),
}

impl Hold {
    pub const EMPTY: Self = Self::On(None);

    pub fn from_state(state: &GameState) -> Self {
        if state.rules().hold {
            Self::On(state.held())
        } else {
            Self::Off
        }
    }

    #[inline]
    pub fn piece(self) -> Option<Tetromino> {
        match self {
            Self::Off => None,
            Self::On(held) => held,
        }
    }

    /// Puts the first piece of the queue into an empty hold, unless it is the only one. That offers
    /// the same choices, and from then on each move takes one piece from the queue.
    pub fn filled(self, queue: &[Tetromino]) -> (Self, &[Tetromino]) {
        match queue {
            [first, rest @ ..] if self == Self::EMPTY && !rest.is_empty() => {
                (Self::On(Some(*first)), rest)
            }
            _ => (self, queue),
        }
    }

    /// The hold once `next` is put into it. `None` if that is not allowed, or changes nothing.
    #[inline]
    pub fn swapped(self, next: Option<Tetromino>) -> Option<Self> {
        (self != Self::Off && self.piece() != next).then_some(Self::On(next))
    }

    /// The pieces that can be placed when `next` comes, each with the hold that it leaves. The
    /// hold must have been [`filled`](Self::filled).
    #[inline]
    pub fn choices(self, next: Option<Tetromino>) -> impl Iterator<Item = (Tetromino, Self)> {
        let as_it_comes = next.map(|next| (next, self));
        as_it_comes
            .into_iter()
            .chain(self.piece().zip(self.swapped(next)))
    }

    /// The hold after a piece of this `kind` is placed, or `None` if that piece cannot be played.
    #[inline]
    pub fn after(self, kind: Tetromino, next: Option<Tetromino>) -> Option<Self> {
        if next == Some(kind) {
            return Some(self);
        }
        self.swapped(next).filter(|_| self.piece() == Some(kind))
    }

    /// The hold and the queue after a piece is placed, if it can be. It holds only if it must.
    pub fn play(self, kind: Tetromino, queue: &[Tetromino]) -> Option<(Self, &[Tetromino])> {
        [(self, queue), self.filled(queue)]
            .into_iter()
            .find_map(|(hold, queue)| {
                let (&next, rest) = queue.split_first()?;
                Some((hold.after(kind, Some(next))?, rest))
            })
    }
}
