//! One Tumble board in play or in replay: its turns, their animation, hints and its file.

mod recorder;

use std::collections::VecDeque;

use super::{Context, Seeding};
use crate::formats::recording::limit::Limit;
use crate::formats::text::counted;
use crate::records::{Record, Resumed};
use crate::task::Task;
use crate::timing::Millis;
use crate::tumble::{Board, Deal, Frame, Solution, Turn, Unsolved, frames, solve};
use recorder::TumbleRecorder;

/// The rest between two turns of a replay.
const REPLAY_PAUSE: Millis = 500;

/// A Tumble deal, and the turns taken on it so far.
pub struct TumbleSession {
    pub deal: Deal,
    /// Each turn taken, with the board after it.
    pub turns: Vec<(Turn, Board)>,
    /// A solution from here, once the player has asked; or why there is none.
    pub hint: Option<Result<Vec<Turn>, Unsolved>>,
    /// A solution from here, if one is known, so that following a hint needs no new search.
    known_solution: Option<Vec<Turn>>,
    solving: Option<Task<Result<Solution, Unsolved>>>,
    /// The frames of the last turn that are still to show.
    animation: VecDeque<Frame>,
    /// When the first of them ends.
    frame_ends: Millis,
    source: Source,
}

/// Where the turns come from.
enum Source {
    Player(Box<TumbleRecorder>),
    /// `next_turn` is `None` in a pause.
    Replay {
        turns: Vec<Turn>,
        next_turn: Option<Millis>,
    },
}

impl TumbleSession {
    fn new(deal: Deal, source: Source) -> Self {
        Self {
            turns: Vec::new(),
            hint: None,
            known_solution: Some(deal.par.turns.clone()),
            solving: None,
            animation: VecDeque::new(),
            frame_ends: 0,
            deal,
            source,
        }
    }

    pub fn playing(deal: Deal, seeding: Seeding, context: &mut Context) -> Self {
        let stored = TumbleRecorder::new(&deal, seeding, context);
        Self::new(deal, Source::Player(Box::new(stored)))
    }

    pub fn resuming(deal: Deal, resumed: Resumed, context: &Context) -> Self {
        let turns = resumed.recording.turns();
        let stored = TumbleRecorder::resuming(resumed, context);
        let mut session = Self::new(deal, Source::Player(Box::new(stored)));
        for turn in turns {
            session.apply(turn);
        }
        session
    }

    pub fn replaying(deal: Deal, turns: Vec<Turn>, context: &Context) -> Self {
        let next_turn = Some(context.now + REPLAY_PAUSE);
        Self::new(deal, Source::Replay { turns, next_turn })
    }

    pub fn board(&self) -> Board {
        self.turns
            .last()
            .map_or(self.deal.board, |&(_, board)| board)
    }

    /// The frame to show while a turn is animated.
    pub fn frame(&self) -> Option<&Frame> {
        self.animation.front()
    }

    pub fn is_replay(&self) -> bool {
        matches!(self.source, Source::Replay { .. })
    }

    /// The limit that ended the game, if one did.
    pub fn limit(&self) -> Option<Limit> {
        match &self.source {
            Source::Player(stored) => stored.limit(),
            Source::Replay { .. } => None,
        }
    }

    /// The game as the records have it, unless this is a replay.
    pub fn record(&self, now: Millis) -> Option<Record> {
        match &self.source {
            Source::Player(stored) => Some(stored.record(&self.board(), now)),
            Source::Replay { .. } => None,
        }
    }

    pub fn is_thinking(&self) -> bool {
        self.solving.is_some()
    }

    /// The board changes at once; the animation only shows how, and the next key cuts it short.
    pub fn turn(&mut self, turn: Turn, context: &mut Context) {
        self.animation.clear();
        if context.settings.effects {
            self.animation.extend(frames(self.board(), turn));
        }
        self.frame_ends = context.now + self.frame().map_or(0, Frame::duration);
        self.apply(turn);
        let board = self.board();
        if let Source::Player(stored) = &mut self.source {
            stored.add_turn(turn, &board, context);
        }
    }

    fn apply(&mut self, turn: Turn) {
        self.turns.push((turn, self.board().turned(turn)));
        let solution = self.known_solution.as_deref().unwrap_or_default();
        self.known_solution = solution.strip_prefix(&[turn]).map(<[_]>::to_vec);
        self.drop_hint();
    }

    fn drop_hint(&mut self) {
        self.hint = None;
        self.solving = None;
    }

    pub fn rewind(&mut self, context: &mut Context) {
        self.rewind_to(self.turns.len().saturating_sub(1), context);
    }

    /// Keeps only the first `count` turns.
    pub fn rewind_to(&mut self, count: usize, context: &mut Context) {
        if count >= self.turns.len() {
            return;
        }
        self.turns.truncate(count);
        let taken: Vec<_> = self.turns.iter().map(|&(turn, _)| turn).collect();
        self.known_solution = self
            .deal
            .par
            .turns
            .strip_prefix(&taken[..])
            .map(<[_]>::to_vec);
        self.drop_hint();
        self.animation.clear();
        if let Source::Player(stored) = &mut self.source {
            stored.rewind_to(count, context);
        }
    }

    pub fn ask_for_hint(&mut self, context: &mut Context) {
        if let Source::Player(stored) = &mut self.source {
            stored.mark_hinted(context);
        }
        if let Some(solution) = &self.known_solution {
            self.hint = Some(Ok(solution.clone()));
        } else if self.hint.is_none() && !self.is_thinking() {
            let board = self.board();
            self.solving = Some(context.compute(move |cancel| solve(board, cancel)));
        }
    }

    /// Takes a replay's next turn, or pauses it at its end.
    pub fn replay_next_turn(&mut self, context: &mut Context) {
        let Source::Replay { turns, .. } = &self.source else {
            return;
        };
        match turns.get(self.turns.len()) {
            Some(&turn) => self.turn(turn, context),
            None => self.pause_replay(),
        }
    }

    pub fn pause_replay(&mut self) {
        if let Source::Replay { next_turn, .. } = &mut self.source {
            *next_turn = None;
        }
    }

    pub fn toggle_replay(&mut self, now: Millis) {
        if let Source::Replay { next_turn, .. } = &mut self.source {
            *next_turn = if next_turn.is_some() { None } else { Some(now) };
        }
    }

    pub fn deadline(&self) -> Option<Millis> {
        match self.source {
            _ if self.frame().is_some() => Some(self.frame_ends),
            Source::Replay { next_turn, .. } => {
                Some(next_turn?.max(self.frame_ends + REPLAY_PAUSE))
            }
            Source::Player(_) => None,
        }
    }

    pub fn update(&mut self, context: &mut Context) {
        let board = self.board();
        if let Source::Player(stored) = &mut self.source {
            stored.end_at_limit(&board, context);
        }
        while self.frame().is_some() && self.frame_ends <= context.now {
            self.animation.pop_front();
            self.frame_ends += self.frame().map_or(0, Frame::duration);
        }
        if self.deadline().is_some_and(|due| due <= context.now) {
            self.replay_next_turn(context);
        }
        if let Some(solution) = Task::finish(&mut self.solving) {
            let turns = solution.map(|solution| solution.turns);
            self.known_solution = turns.clone().ok();
            self.hint = Some(turns);
        }
    }

    pub fn close(&mut self, context: &mut Context) {
        let board = self.board();
        let Source::Player(stored) = &mut self.source else {
            return;
        };
        stored.close(&board, context);

        let turns = counted(self.turns.len() as u64, "turn");
        let par = self.deal.par.turns.len();
        let left = counted(board.blocks(), "block");
        let unsolved = format!("You have {left} left in Tumble after {turns}.");
        context.exit_summary = Some(if board.is_solved() {
            format!("You solved Tumble in {turns}. Par was {par}.")
        } else if let Some(limit) = stored.limit() {
            format!("{unsolved} {limit}.")
        } else if let Some(file) = stored.file() {
            return context.leave_unfinished(&unsolved, file);
        } else {
            format!("You didn't take a turn in Tumble. Par was {par}.")
        });
    }
}
