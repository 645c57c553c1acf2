//! Chooses the lesson to offer after a game. It takes no search, so the result card never waits.

use super::{Lesson, lessons};
use crate::engine::Field;
use crate::formats::profile::Profile;
use crate::game::{Event, Hazard, Status};
use crate::timing::History;

/// A shorter game says too little about the player.
const MIN_PIECES: usize = 8;
/// A game of this many pieces is long enough for hold to have been useful.
const PIECES_TO_MISS_HOLD: usize = 20;
/// A player who clears this many lines is ready for more than survival.
const STEADY_LINES: u32 = 20;
const MANY_HOLES: u32 = 10;
/// A player who makes this many four-line clears is ready for T-spins.
const STEADY_QUADS: u32 = 3;

/// Something that was noticed in a game, and the lesson for it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Suggestion {
    /// A sentence about the game.
    pub reason: &'static str,
    pub lesson: &'static Lesson,
}

impl Suggestion {
    /// The most basic thing that a finished game lacked, among the lessons that are not passed.
    pub fn after_game(game: &History, profile: &Profile) -> Option<Self> {
        let (state, figures) = (game.state(), game.figures());
        let (rules, lines) = (state.rules(), state.lines());
        if game.pieces() < MIN_PIECES || rules.hazard == Hazard::FourWide {
            return None;
        }
        let has_lost = state.status() == Status::Lost;
        let has_garbage = rules.hazard != Hazard::None;
        let is_for_points = rules.rewards_quads() && rules.line_goal.is_none() && !has_garbage;
        let has_held = game.events().iter().any(|timed| timed.event == Event::Hold);
        let [.., quads] = figures.plain_clears;
        let holes = Field::from(state.board()).holes();
        let candidates = [
            (
                has_lost && lines == 0,
                "You didn't clear a line.",
                &lessons::FIRST_LINE,
            ),
            (
                has_lost && has_garbage,
                "The garbage got the better of you.",
                &lessons::DIG,
            ),
            (
                rules.hold && !has_held && game.pieces() >= PIECES_TO_MISS_HOLD,
                "You never used hold.",
                &lessons::HOLD,
            ),
            (
                has_lost && !has_garbage && lines < STEADY_LINES && holes >= MANY_HOLES,
                "Your stack was full of holes.",
                &lessons::FLAT,
            ),
            (
                is_for_points && lines >= STEADY_LINES / 2 && quads == 0,
                "You never cleared four lines at once.",
                &lessons::QUADS,
            ),
            (
                is_for_points && quads >= STEADY_QUADS && figures.t_spins == 0,
                "T-spins would score you even more.",
                &lessons::T_SPIN,
            ),
        ];
        candidates
            .into_iter()
            .find(|(applies, _, lesson)| *applies && lesson.stars(profile) == 0)
            .map(|(_, reason, lesson)| Self { reason, lesson })
    }
}
