//! The state of a game at one moment, and the ways to read it.

use super::garbage::Garbage;
use super::levels::LevelProgress;
use super::supply::PieceSupply;
use super::{
    Board, Gravity, Hazard, Landing, LastRotation, Locking, OpenerPhase, Piece, Rules, Setup,
    Speed, Streak, Tetromino,
};
use crate::names::named;

named! {
    /// Whether a game is in play, paused or over.
    #[non_exhaustive]
    pub enum Status {
        /// The game is in play.
        Playing = "playing",
        /// The game waits for another [`Event::Pause`](super::Event::Pause).
        Paused = "paused",
        /// The game ended with its goal reached.
        Won = "won",
        /// The player topped out, resigned or failed the mode's goal.
        Lost = "lost",
    }
}

impl Status {
    /// Whether the game is won or lost.
    pub fn is_over(self) -> bool {
        matches!(self, Self::Won | Self::Lost)
    }
}

/// A whole game at one moment: a cheap value to clone, keep and compare.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameState {
    pub(super) rules: Rules,
    pub(super) status: Status,
    pub(super) board: Board,
    /// The falling piece, which joins the board only when it locks. `None` once the game is over.
    pub(super) active_piece: Option<Piece>,
    pub(super) last_rotation: LastRotation,
    pub(super) piece_supply: PieceSupply,
    pub(super) held: Option<Tetromino>,
    /// Whether the player has used hold since the last lock.
    pub(super) hold_used: bool,
    pub(super) garbage: Garbage,
    pub(super) streak: Streak,
    pub(super) last_landing: Option<Landing>,
    pub(super) level: LevelProgress,
    pub(super) score: u64,
    pub(super) lines: u32,
    pub(super) pieces: u32,
    pub(super) best_combo: u32,
    /// The attack of all locks so far, cancelled rows included.
    pub(super) attack: u32,
    /// The frames for which attacks have been growing.
    pub(super) overtime: u32,
}

impl GameState {
    /// The start of a game, with its first piece in play.
    pub fn new(setup: &Setup) -> Self {
        let rules = setup.rules();
        let mut garbage = Garbage::new(setup.seed, rules.garbage);
        let board = garbage.starting_board(setup.board.clone(), rules.hazard);
        if setup.waiting_garbage > 0 {
            garbage.receive(setup.waiting_garbage, None);
            garbage.incoming.arrive();
        }
        let before_first_piece = Self {
            rules,
            status: Status::Playing,
            board,
            active_piece: None,
            last_rotation: LastRotation::None,
            piece_supply: PieceSupply::new(setup.seed, &rules, &setup.queue),
            held: setup.held.filter(|_| rules.hold),
            hold_used: false,
            garbage,
            streak: setup.streak,
            last_landing: None,
            level: LevelProgress::new(setup.level.clamp(1, Setup::MAX_LEVEL)),
            score: 0,
            lines: 0,
            pieces: 0,
            best_combo: 0,
            attack: 0,
            overtime: 0,
        };
        before_first_piece.spawn_next()
    }

    /// The rules that it is played by.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Whether it is in play, paused or over.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The locked blocks.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The piece that the player moves; `None` once the game is over.
    pub fn active_piece(&self) -> Option<Piece> {
        self.active_piece
    }

    /// Where the active piece would land, if the rules show that.
    pub fn ghost(&self) -> Option<Piece> {
        if !self.rules.ghost {
            return None;
        }
        self.active_piece.map(|piece| piece.dropped(&self.board))
    }

    /// Whether the active piece lies on a block or the floor.
    pub fn is_resting(&self) -> bool {
        self.active_piece.is_some() && !self.can_shift(0, -1)
    }

    /// The pieces to come, as many as the rules show.
    pub fn previews(&self) -> impl Iterator<Item = Tetromino> + use<> {
        self.upcoming().take(self.rules.previews)
    }

    /// All the pieces to come, seen or not. They never end.
    pub(crate) fn upcoming(&self) -> impl Iterator<Item = Tetromino> + use<> {
        self.piece_supply.clone()
    }

    /// The active piece and the next `previews` pieces, however many the rules show.
    pub(crate) fn pieces_in_view(&self, previews: usize) -> Vec<Tetromino> {
        let active = self.active_piece.map(Piece::kind);
        active
            .into_iter()
            .chain(self.upcoming().take(previews))
            .collect()
    }

    /// The piece in hold.
    pub fn held(&self) -> Option<Tetromino> {
        self.held
    }

    /// Whether the active piece may be held.
    pub fn can_hold(&self) -> bool {
        self.rules.hold && !self.hold_used
    }

    /// The points so far.
    pub fn score(&self) -> u64 {
        self.score
    }

    /// The rows cleared so far.
    pub fn lines(&self) -> u32 {
        self.lines
    }

    /// The pieces locked so far.
    pub fn pieces(&self) -> u32 {
        self.pieces
    }

    /// The level, from 1.
    pub fn level(&self) -> u32 {
        self.level.number
    }

    /// What the last lock did.
    pub fn last_landing(&self) -> Option<Landing> {
        self.last_landing
    }

    /// The rows of garbage that are about to rise.
    pub fn waiting_garbage(&self) -> u32 {
        self.garbage.incoming.rows()
    }

    /// How many of the waiting rows are still travelling, and so cannot rise yet.
    pub(crate) fn travelling_garbage(&self) -> u32 {
        self.garbage.incoming.travelling_rows()
    }

    /// All the rows of garbage that have risen so far, from attacks or from the mode.
    pub(crate) fn rows_risen(&self) -> u32 {
        self.rows_raised() + self.attack_rows_risen()
    }

    /// The rows of attacks that have risen so far.
    pub(crate) fn attack_rows_risen(&self) -> u32 {
        self.garbage.incoming.risen
    }

    /// The rows of the opponent's attacks that crossed the player's own on the network, and so
    /// were cancelled without ever waiting.
    pub fn rows_cancelled_in_flight(&self) -> u32 {
        self.garbage.incoming.cancelled_in_flight
    }

    pub(crate) fn opener_phase(&self) -> OpenerPhase {
        self.garbage.incoming.opener_phase(self.pieces)
    }

    /// The rows cleared so far that held garbage.
    pub(crate) fn rows_dug(&self) -> u32 {
        self.garbage.dug
    }

    /// The frames for which attacks have been growing.
    pub(crate) fn overtime(&self) -> u32 {
        self.overtime
    }

    /// Whether there is an active piece, and it fits `dx` to the right and `dy` up.
    pub(crate) fn can_shift(&self, dx: i32, dy: i32) -> bool {
        self.active_piece
            .is_some_and(|piece| piece.shifted(dx, dy, &self.board).is_some())
    }

    pub(crate) fn last_rotation(&self) -> LastRotation {
        self.last_rotation
    }

    pub(crate) fn streak(&self) -> Streak {
        self.streak
    }

    pub(crate) fn best_combo(&self) -> u32 {
        self.best_combo
    }

    /// The attack of all locks so far, cancelled rows included.
    pub(crate) fn attack(&self) -> u32 {
        self.attack
    }

    /// The rows of garbage that the mode has raised so far. Attacks do not count.
    pub(crate) fn rows_raised(&self) -> u32 {
        self.garbage.raised
    }

    /// The pieces left in the 7-bag after the previews, sorted. `None` if there is no bag there.
    pub(crate) fn bag_after_previews(&self) -> Option<Vec<Tetromino>> {
        self.piece_supply.bag_after(self.rules.previews)
    }

    /// The rows still to clear or to dig through, if that is the goal.
    pub fn lines_left(&self) -> Option<u32> {
        let to_clear = self
            .rules
            .line_goal
            .map(|goal| goal.saturating_sub(self.lines));
        let to_dig = match self.rules.hazard {
            Hazard::Dig { rows, .. } => Some(rows.saturating_sub(self.garbage.dug)),
            _ => None,
        };
        match (to_clear, to_dig) {
            (Some(to_clear), Some(to_dig)) => Some(to_clear.min(to_dig)),
            _ => to_clear.or(to_dig),
        }
    }

    /// The same position, with everything that the player cannot see drawn again from `seed`.
    #[cfg(feature = "workshop")]
    pub(crate) fn with_other_future(mut self, seed: u64) -> Self {
        let mut known: Vec<_> = self.previews().collect();
        let mut rest_of_bag = self.bag_after_previews().unwrap_or_default();
        crate::rng::SeededRng::stream(seed, 2).shuffle(&mut rest_of_bag);
        known.extend(rest_of_bag);
        self.piece_supply = PieceSupply::new(seed, &self.rules, &known);
        self.garbage.reseed(seed);
        self
    }

    /// The same position, in which pieces fall at a steady speed.
    pub(crate) fn at_speed(mut self, speed: Speed) -> Self {
        self.rules.gravity = Gravity::Steady(speed);
        self
    }

    /// The same position with no timers, so that the player can take any time over it.
    ///
    /// Instant gravity is kept, because it needs no timer and it limits where a piece can go.
    pub(crate) fn untimed(mut self) -> Self {
        if self.rules.gravity != Gravity::Instant {
            self.rules.gravity = Gravity::None;
        }
        if self.rules.hazard == Hazard::RisingGarbage {
            self.rules.hazard = Hazard::None;
        }
        self.rules.locking = Locking::Manual;
        self.rules.time_goal = None;
        self.rules.garbage.travel = 0;
        self.garbage.incoming.stop_travel();
        self
    }
}
