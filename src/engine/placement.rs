//! A move as a bot sees it, and the moves that a game allows.

use super::movegen::{MAX_LOW_STACK, Pathfinder};
use super::shapes::SHAPES;
use super::{Field, MoveSet, Route};
use crate::game::{
    Event, GameState, Gravity, Landing, LastRotation, Piece, Rules, Spin, Tetromino, update,
};

/// A place where a piece can lock, and the spin that it locks with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Placement {
    /// The piece at rest. If it is not of the active piece's kind, getting there starts with a
    /// hold.
    pub piece: Piece,
    /// The spin that the rules will credit.
    pub spin: Spin,
}

impl Placement {
    /// Whether it is a full T-spin, whatever it clears.
    #[cfg(feature = "terminal")]
    pub(crate) fn is_t_spin(self) -> bool {
        self.piece.kind == Tetromino::T && self.spin == Spin::Full
    }

    /// The events that make this placement in `state`, ending with a drop, if it can be reached.
    pub fn events(self, state: &GameState) -> Option<Vec<Event>> {
        Some(Route::to(self, state)?.events().collect())
    }

    /// Whether both lock the same cells with the same spin, whatever their orientations.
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

/// Uses the fast generator where it can, and the pathfinder elsewhere.
fn placements_of_active(state: &GameState) -> Vec<Placement> {
    let Some(piece) = state.active_piece() else {
        return Vec::new();
    };
    let rules = state.rules();
    let field = Field::from(state.board());
    if rules.gravity != Gravity::Instant
        && state.last_rotation() == LastRotation::None
        && !piece.is_immobile(&field)
    {
        return MoveSet::from_here(piece, &field, &rules.movement).to_vec();
    }
    Pathfinder::new(state).placements()
}

/// Every placement of a piece that is about to spawn, under any gravity.
pub(crate) fn placements_from_spawn(
    kind: Tetromino,
    field: &Field,
    rules: &Rules,
) -> Vec<Placement> {
    if rules.gravity == Gravity::Instant {
        Pathfinder::from_spawn(kind, field, rules).placements()
    } else {
        MoveSet::new(kind, field, &rules.movement).to_vec()
    }
}

/// Whether a piece can get from its spawn to these cells, and lock there with any spin or none.
///
/// The piece must fit there, and have the orientation that [`MoveSet::contains`] asks for.
pub(super) fn can_lock(piece: Piece, field: &Field, rules: &Rules) -> bool {
    let shape = &SHAPES[piece.kind as usize][piece.orientation as usize];
    let x = (piece.at.x + shape.offset.x) as usize;
    let y = piece.at.y + shape.offset.y;
    let mut is_resting = y == 0;
    let mut is_under_sky = true;
    for cell in &shape.cells {
        let (column, y) = (field.0[x + cell.x as usize], y + cell.y);
        is_resting |= (column << 1) >> y & 1 == 1;
        is_under_sky &= column >> y == 0;
    }
    if !is_resting {
        return false;
    }
    if rules.gravity == Gravity::Instant {
        return Pathfinder::from_spawn(piece.kind, field, rules)
            .any(|visit| visit.placement.piece.footprint() == piece.footprint());
    }
    if is_under_sky && field.height() <= MAX_LOW_STACK {
        return true;
    }
    let spin = Spin::None;
    MoveSet::ignoring_spins(piece.kind, field, &rules.movement).contains(Placement { piece, spin })
}
