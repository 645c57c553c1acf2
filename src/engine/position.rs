//! What a player can see of a game, in the form that the search wants.

use super::route::Pathfinder;
use super::{Field, MoveSet, Route};
use crate::game::{
    Event, GameState, Gravity, Hazard, Kicks, Landing, LastRotation, Piece, Scoring, Spin, Streak,
    Tetromino, update,
};

/// A place where a piece can lock, and the spin that it locks with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Placement {
    /// The piece at rest. If it is not of the active piece's kind, getting there starts with a hold.
    pub piece: Piece,
    /// The spin that the rules will credit.
    pub spin: Spin,
}

impl Placement {
    /// The events that make this placement in `state`, ending with a drop, if it can be reached.
    pub fn events(self, state: &GameState) -> Option<Vec<Event>> {
        Some(Route::to(self, state)?.events().collect())
    }

    /// Whether both lock the same cells with the same spin, whichever way they face.
    pub(crate) fn is_same_as(self, other: Self) -> bool {
        self.spin == other.spin && self.piece.footprint() == other.piece.footprint()
    }

    /// The game after this placement, made by the same events as a player's.
    pub(crate) fn played(self, state: &GameState) -> Option<GameState> {
        Some(Route::to(self, state)?.events().fold(state.clone(), update))
    }
}

impl From<Landing> for Placement {
    fn from(landing: Landing) -> Self {
        Self {
            piece: landing.piece,
            spin: landing.clear.spin,
        }
    }
}

/// Every placement open to the active piece, and to the one that a hold would bring.
///
/// ```
/// use tetroid::{GameState, Mode, Setup, placements, update};
///
/// let state = GameState::new(&Setup::new(Mode::Marathon, 1));
/// for placement in placements(&state) {
///     let events = placement.events(&state).expect("it can be reached");
///     assert_eq!(events.into_iter().fold(state.clone(), update).pieces(), 1);
/// }
/// ```
pub fn placements(state: &GameState) -> Vec<Placement> {
    let mut all = placements_of_active(state);
    let kind = |state: &GameState| state.active_piece().map(Piece::kind);
    let swapped = update(state.clone(), Event::Hold);
    if kind(&swapped) != kind(state) {
        all.extend(placements_of_active(&swapped));
    }
    all
}

fn placements_of_active(state: &GameState) -> Vec<Placement> {
    let (rules, Some(piece)) = (state.rules(), state.active_piece()) else {
        return Vec::new();
    };
    let standard = rules.kicks == Kicks::Srs
        && rules.gravity != Gravity::Instant
        && rules.scoring == Scoring::Modern;
    if standard && state.last_rotation() == LastRotation::None {
        return MoveSet::from_here(piece, &state.board().into()).to_vec();
    }
    let mut all: Vec<_> = Pathfinder::new(state)
        .map(|(_, placement)| placement)
        .collect();
    all.sort_by_cached_key(|placement| (placement.piece.footprint(), placement.spin));
    all.dedup_by(|a, b| a.is_same_as(*b));
    all
}

/// At each turn the player places either the next of `queue` or the `spare`, and keeps the other.
#[derive(Clone, Debug)]
pub struct Position {
    pub field: Field,
    pub spare: Option<Tetromino>,
    pub queue: Vec<Tetromino>,
    /// What is left in the bag after the queue, if the pieces come from bags.
    pub bag: Option<Vec<Tetromino>>,
    pub streak: Streak,
    pub waiting_garbage: u32,
    /// Whether a lock that clears nothing ends the game.
    pub must_clear: bool,
    /// The choices for this turn, under the game's exact rules.
    pub first_moves: Vec<Placement>,
}

impl Position {
    pub fn of(state: &GameState) -> Self {
        let active = state.active_piece().map(Piece::kind);
        let mut queue: Vec<_> = active.into_iter().chain(state.previews()).collect();
        let spare = if state.rules().hold {
            Self::spare(state.held(), &mut queue)
        } else {
            None
        };
        let is_seen = |placement: &Placement| {
            Some(placement.piece.kind) == spare || queue.first() == Some(&placement.piece.kind)
        };
        Self {
            field: state.board().into(),
            first_moves: placements(state).into_iter().filter(is_seen).collect(),
            spare,
            queue,
            bag: state.bag_after_previews(),
            streak: state.streak(),
            waiting_garbage: state.waiting_garbage(),
            must_clear: state.rules().hazard == Hazard::FourWide,
        }
    }

    /// A position under the modern rules, in which the first of `queue` is about to spawn.
    pub fn at_spawn(
        field: Field,
        held: Option<Tetromino>,
        mut queue: Vec<Tetromino>,
        streak: Streak,
    ) -> Self {
        let spare = Self::spare(held, &mut queue);
        let next = queue.first().copied();
        let kinds = next
            .into_iter()
            .chain(spare.filter(|&spare| next.is_some_and(|next| next != spare)));
        let first_moves = kinds
            .flat_map(|kind| MoveSet::of(kind, &field).to_vec())
            .collect();
        Self {
            field,
            spare,
            queue,
            bag: None,
            streak,
            waiting_garbage: 0,
            must_clear: false,
            first_moves,
        }
    }

    /// An empty hold offers the same choices as one that holds the first piece.
    fn spare(held: Option<Tetromino>, queue: &mut Vec<Tetromino>) -> Option<Tetromino> {
        held.or_else(|| (queue.len() > 1).then(|| queue.remove(0)))
    }

    /// The same position for a player who looks only `previews` pieces ahead.
    pub fn with_previews(mut self, previews: usize) -> Self {
        if self.queue.len() > previews + 1 {
            self.queue.truncate(previews + 1);
            self.bag = None;
        }
        self
    }
}
