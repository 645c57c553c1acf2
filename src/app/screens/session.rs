//! One Tumble board in play or in replay: its turns, their animation, hints and its file.

use std::collections::VecDeque;

use crate::app::Context;
use crate::app::input::Code;
use crate::app::recorder::Recorder;
use crate::app::records::Resumed;
use crate::app::task::Task;
use crate::formats::header::Game;
use crate::formats::summary::{Mark, Marks, Summary};
use crate::formats::text::counted;
use crate::game::{Event, Side};
use crate::timing::{Millis, TimedEvent};
use crate::tumble::{self, Deal, Frame, Solution, Turn, Unsolved, frames, solve};

const REPLAY_PAUSE: Millis = 500;

pub struct TumbleSession {
    pub deal: Deal,
    /// Each turn taken, with the board after it.
    pub turns: Vec<(Turn, tumble::Board)>,
    /// The pictures of the last turn that are still to show, and when the first of them ends.
    animation: VecDeque<Frame>,
    frame_ends: Millis,
    /// A way to the end from here, once the player has asked; or why there is none.
    pub hint: Option<Result<Vec<Turn>, Unsolved>>,
    /// A way to the end from here, if one is known.
    known_way: Option<Vec<Turn>>,
    solving: Option<Task<Result<Solution, Unsolved>>>,
    source: Source,
}

enum Source {
    Player {
        recorder: Box<Recorder>,
        steps: Vec<TimedEvent>,
        started: i64,
    },
    Replay {
        script: Vec<Turn>,
        next_turn: Option<Millis>,
    },
}

impl TumbleSession {
    fn new(deal: Deal, source: Source) -> Self {
        let known_way = Some(deal.par.turns.clone());
        Self {
            deal,
            turns: Vec::new(),
            animation: VecDeque::new(),
            frame_ends: 0,
            hint: None,
            known_way,
            solving: None,
            source,
        }
    }

    pub fn playing(deal: Deal, is_chosen: bool, context: &mut Context) -> Self {
        let mut recorder = Box::new(Recorder::new(Game::Tumble(deal.clone()), context));
        if is_chosen {
            recorder.mark(Mark::Chosen, context);
        }
        Self::new(
            deal,
            Source::Player {
                recorder,
                steps: Vec::new(),
                started: context.now as i64,
            },
        )
    }

    pub fn resuming(deal: Deal, resumed: Resumed, context: &Context) -> Self {
        let (turns, steps) = (
            resumed.recording.turns(),
            resumed.recording.events[Side::Home as usize].clone(),
        );
        let started = context.now as i64 - resumed.recording.time as i64;
        let mut session = Self::new(
            deal,
            Source::Player {
                recorder: Box::new(Recorder::resuming(resumed)),
                steps,
                started,
            },
        );
        turns.into_iter().for_each(|turn| session.advance(turn));
        session
    }

    pub fn replaying(deal: Deal, script: Vec<Turn>, context: &Context) -> Self {
        Self::new(
            deal,
            Source::Replay {
                script,
                next_turn: Some(context.now + REPLAY_PAUSE),
            },
        )
    }

    pub fn board(&self) -> tumble::Board {
        self.turns
            .last()
            .map_or(self.deal.board, |&(_, board)| board)
    }

    /// The picture to show while a turn plays out.
    pub fn frame(&self) -> Option<&Frame> {
        self.animation.front()
    }

    pub fn is_replay(&self) -> bool {
        matches!(self.source, Source::Replay { .. })
    }

    pub fn is_thinking(&self) -> bool {
        self.solving.is_some()
    }

    fn advance(&mut self, turn: Turn) {
        self.turns.push((turn, self.board().turned(turn)));
        self.known_way = self
            .known_way
            .take()
            .and_then(|way| Some(way.strip_prefix(&[turn])?.to_vec()));
        (self.hint, self.solving) = (None, None);
    }

    /// The board changes at once; the animation only shows how, and the next key cuts it short.
    pub fn turn(&mut self, turn: Turn, context: &mut Context) {
        self.animation = if context.settings.effects {
            frames(self.board(), turn).into()
        } else {
            VecDeque::new()
        };
        self.frame_ends = context.now + self.frame().map_or(0, Frame::lasts);
        self.advance(turn);
        let summary = self.summary(context);
        if let Source::Player {
            recorder, steps, ..
        } = &mut self.source
        {
            let step = TimedEvent::new(
                summary.time,
                if turn == Turn::Left {
                    Event::Left
                } else {
                    Event::Right
                },
            );
            steps.push(step);
            recorder.event(Side::Home, step);
            recorder.save(context);
            if summary.status.is_over() {
                recorder.summarise(summary, context);
            }
        }
    }

    pub fn undo_to(&mut self, count: usize, context: &mut Context) {
        if count < self.turns.len() {
            self.turns.truncate(count);
            let taken: Vec<_> = self.turns.iter().map(|&(turn, _)| turn).collect();
            self.known_way = self
                .deal
                .par
                .turns
                .strip_prefix(&taken[..])
                .map(<[_]>::to_vec);
            (self.hint, self.solving) = (None, None);
            self.animation.clear();
            if let Source::Player {
                recorder, steps, ..
            } = &mut self.source
            {
                steps.truncate(count);
                recorder.mark(Mark::Rewound, context);
                recorder.truncate(steps, context);
            }
        }
    }

    pub fn ask_for_hint(&mut self, context: &mut Context) {
        if let Source::Player { recorder, .. } = &mut self.source {
            recorder.mark(Mark::Hinted, context);
        }
        let board = self.board();
        self.hint = self.known_way.clone().map(Ok);
        self.solving = self
            .hint
            .is_none()
            .then(|| context.compute(move || solve(board)));
    }

    fn summary(&self, context: &Context) -> Summary {
        let (time, marks) = match &self.source {
            Source::Player {
                recorder, steps, ..
            } if self.board().is_solved() && steps.len() == self.turns.len() => {
                (steps.last().map_or(0, |step| step.at), recorder.marks)
            }
            Source::Player {
                recorder, started, ..
            } => ((context.now as i64 - started) as Millis, recorder.marks),
            Source::Replay { .. } => (0, Marks::default()),
        };
        Summary::of_tumble(&self.board(), self.turns.len(), time, marks)
    }

    fn replay_next(&mut self, context: &mut Context) -> bool {
        let Source::Replay { script, .. } = &self.source else {
            return false;
        };
        script
            .get(self.turns.len())
            .copied()
            .map(|turn| self.turn(turn, context))
            .is_some()
    }

    pub fn replay_key(&mut self, code: Code, context: &mut Context) {
        if let Source::Replay { next_turn, .. } = &mut self.source {
            *next_turn = (code == Code::SPACE && next_turn.is_none()).then_some(context.now);
        }
        match code {
            Code::Right => _ = self.replay_next(context),
            Code::Left => self.undo_to(self.turns.len().saturating_sub(1), context),
            Code::Home => self.undo_to(0, context),
            _ => {}
        }
    }

    fn next_replayed_turn(&self) -> Option<Millis> {
        let Source::Replay { next_turn, .. } = self.source else {
            return None;
        };
        next_turn
            .filter(|_| self.animation.is_empty())
            .map(|at| at.max(self.frame_ends + REPLAY_PAUSE))
    }

    pub fn deadline(&self) -> Option<Millis> {
        self.frame()
            .map(|_| self.frame_ends)
            .or(self.next_replayed_turn())
    }

    pub fn update(&mut self, context: &mut Context) {
        while self.frame_ends <= context.now && self.animation.pop_front().is_some() {
            self.frame_ends += self.frame().map_or(0, Frame::lasts);
        }
        if self
            .next_replayed_turn()
            .is_some_and(|at| at <= context.now)
            && !self.replay_next(context)
        {
            self.replay_key(Code::End, context);
        }
        if let Some(solution) = Task::finish(&mut self.solving) {
            self.hint = Some(solution.map(|solution| solution.turns));
            self.known_way = self.hint.clone().and_then(Result::ok);
        }
    }

    pub fn close(&mut self, context: &mut Context) {
        let (summary, left, par) = (
            self.summary(context),
            self.board().blocks(),
            self.deal.par.turns.len(),
        );
        if let Source::Player { recorder, .. } = &mut self.source {
            recorder.close(summary, context);
            let turns = counted(summary.pieces, "turn");
            context.exit_summary = Some(match left {
                0 => format!("tumble: solved in {turns}, par {par}."),
                _ if recorder.has_file() => format!(
                    "tumble: {} left after {turns}. `tetroid resume` goes on.",
                    counted(left, "block")
                ),
                _ => format!("tumble: no turn was taken, par {par}."),
            });
        }
    }
}
