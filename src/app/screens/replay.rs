//! Shows a stored game, at any speed and from any point.

use std::iter;
use std::mem;

use super::{AnalysisScreen, ReviewScreen};
use crate::app::animation::{effect_time, next_frame, next_frame_after_end};
use crate::app::glossary::Term;
use crate::app::input::{Action, Code, Pressed};
use crate::app::{Component, Context, KeyTable, Keys, Size};
use crate::formats::fumen;
use crate::records::LoadedGame;
use crate::timing::{Clock, GameSession, History, Millis, earliest};

/// The speeds of playback, in percent of the game's own.
const SPEEDS: [u64; 7] = [25, 50, Clock::NORMAL_SPEED, 200, 400, 800, 1600];
/// How far `[` and `]` move.
const SEEK: Millis = 10_000;
/// At high speed events come faster than is worth drawing.
const MIN_FRAME: Millis = 15;
const SECOND: Millis = 1_000;

/// The screen that plays a stored game back.
pub struct Replay {
    /// The side that is stepped through, reviewed, analysed and taken over.
    pub game: LoadedGame,
    pub session: GameSession,
    /// The other board of a round.
    pub opponent: Option<GameSession>,
    /// The time of the last event on either board.
    length: Millis,
    /// The side that is not on the left.
    other_side: Option<LoadedGame>,
    /// When the boards were last moved on.
    updated_at: Millis,
    /// When it played to its end, if it is still there.
    ended_at: Option<Millis>,
}

impl Replay {
    pub fn new(game: LoadedGame, context: &Context) -> Self {
        let session = |history: &History| GameSession::replaying(history.clone());
        let boards = iter::once(&game.history).chain(&game.opponent);
        let mut replay = Self {
            session: session(&game.history),
            opponent: game.opponent.as_deref().map(session),
            length: boards
                .map(|history| history.latest().time)
                .max()
                .unwrap_or(0),
            other_side: game.other_side(),
            updated_at: context.now,
            ended_at: None,
            game,
        };
        replay.for_each_board(|session| session.start(context.now));
        replay
    }

    pub fn is_playing(&self) -> bool {
        self.session.clock().running_from().is_some()
    }

    /// The game's time that is on show.
    pub fn time(&self, now: Millis) -> Millis {
        self.session.clock().time(now).min(self.length)
    }

    /// The time by which effects are drawn. A fast replay has none, since they would flicker.
    pub fn effect_time(&self, now: Millis) -> Option<Millis> {
        let clock = self.session.clock();
        effect_time(clock, self.ended_at, now).filter(|_| clock.speed() <= Clock::NORMAL_SPEED)
    }

    /// The speed of playback, where 1.0 is the game's own.
    pub fn speed(&self) -> f64 {
        self.session.clock().speed() as f64 / Clock::NORMAL_SPEED as f64
    }

    /// Does the same to both boards, which keeps their clocks together.
    fn for_each_board(&mut self, change: impl Fn(&mut GameSession)) {
        change(&mut self.session);
        if let Some(opponent) = &mut self.opponent {
            change(opponent);
        }
    }

    fn switch_sides(&mut self, context: &mut Context) {
        let (Some(session), Some(side)) = (&mut self.opponent, &mut self.other_side) else {
            return context.notify("This game has only one board");
        };
        mem::swap(&mut self.session, session);
        mem::swap(&mut self.game, side);
        // A small window has no room for names above the boards.
        context.notify(format!("The left board now shows {}", self.game.player()));
    }

    pub(super) fn seek(&mut self, time: Millis, now: Millis) {
        let time = time.min(self.length);
        self.ended_at = None;
        self.for_each_board(|session| session.seek(time, now));
    }

    fn pause(&mut self, now: Millis) {
        self.for_each_board(|session| session.pause(now));
    }

    fn toggle_pause(&mut self, context: &mut Context) {
        let now = context.now;
        if self.is_playing() {
            return self.pause(now);
        }
        if self.time(now) >= self.length {
            self.seek(0, now);
        }
        self.for_each_board(|session| session.start(now));
    }

    fn change_speed(&mut self, pressed: Pressed, context: &mut Context) {
        let current = SPEEDS.partition_point(|&speed| speed < self.session.clock().speed());
        let speed = SPEEDS[current
            .saturating_add_signed(-pressed.step())
            .min(SPEEDS.len() - 1)];
        self.for_each_board(|session| session.set_speed(speed, context.now));
    }

    fn jump(&mut self, pressed: Pressed, context: &mut Context) {
        let time = match pressed.key.code {
            Code::Home => 0,
            Code::End => self.length,
            Code::Char('0'..='9') => self.length * pressed.digit() as Millis / 10,
            _ if pressed.step() < 0 => self.time(context.now).saturating_sub(SEEK),
            _ => self.time(context.now) + SEEK,
        };
        self.seek(time, context.now);
    }

    /// Pauses at the start of the next piece, or of the previous one.
    fn step_piece(&mut self, pressed: Pressed, context: &mut Context) {
        let now = context.now;
        let piece = match pressed.key.code {
            Code::Left => self.piece_of_last_event(),
            _ => self.piece() + 1,
        };
        let history = self.session.history();
        let position = history.start_of(piece);
        let time = history.events()[..position]
            .last()
            .map_or(0, |last| last.at);
        self.pause(now);
        self.seek(time, now);
        self.session.seek_event(position);
    }

    /// The piece in play, from 0.
    fn piece(&self) -> usize {
        self.session.history().pieces_in(self.session.position())
    }

    /// The piece that the last event was for: at the very start of a piece, the one before.
    fn piece_of_last_event(&self) -> usize {
        self.session
            .history()
            .pieces_in(self.session.position().saturating_sub(1))
    }

    fn take_over(&mut self, context: &mut Context) {
        let history = self.session.history();
        // A game that is over is taken over at the start of its last piece.
        let position = if self.session.is_over() {
            history.start_of(self.piece_of_last_event())
        } else {
            self.session.position()
        };
        super::moment::take_over(&self.game, &history.events()[..position], context);
    }

    fn export_fumen(&mut self, context: &mut Context) {
        let state = self.session.state();
        let piece = state
            .active_piece()
            .map(|piece| piece.dropped(state.board()));
        let text = fumen::encode([fumen::Page {
            // It has not been played, so whoever opens the fumen must not place it.
            is_piece_only_shown: piece.is_some(),
            ..fumen::Page::new(state.board().clone(), piece)
        }]);
        context.notify(format!("This will be printed when you quit: {text}"));
        context.print_on_exit(text);
    }

    fn analyse(&mut self, context: &mut Context) {
        let history = self.session.history();
        let analysis = AnalysisScreen::from_game(&self.game.setup, history, self.piece(), context);
        context.push(analysis);
    }

    fn review(&mut self, context: &mut Context) {
        ReviewScreen::open(self.game.clone(), context);
    }
}

impl Component for Replay {
    fn keys(&self, _: &Context) -> KeyTable<Self> {
        let mut keys = KeyTable::new("Replay");
        keys.on(Code::SPACE, "play or pause", Self::toggle_pause)
            .or(Action::Pause)
            .footer(if self.is_playing() { "pause" } else { "play" });
        keys.on_each(Keys::LeftRight, "previous or next piece", Self::step_piece)
            .footer("step");
        if self.opponent.is_some() {
            keys.on(Code::Tab, "swap the two boards", Self::switch_sides)
                .footer("swap");
        } else {
            keys.on(Code::Tab, "", Self::switch_sides);
        }
        keys.on_action(Action::Review, Self::review)
            .footer("review");
        keys.on(AnalysisScreen::KEY, "analyse from here", Self::analyse)
            .footer("analyse");
        keys.on('t', "play on from here yourself", Self::take_over)
            .footer("take over");
        keys.on_each(Keys::UpDown, "speed up or slow down", Self::change_speed)
            .footer("speed");
        keys.on_each(Keys::Digits('0', '9'), "jump to 0%, 10%, 20%…", Self::jump)
            .footer("jump");
        keys.on_each('[', "skip 10 seconds", Self::jump)
            .or(']')
            .or_unlisted(&[Code::PageUp, Code::PageDown]);
        keys.on_each(Code::Home, "go to the start or end", Self::jump)
            .or(Code::End);
        keys.on('f', "export as a fumen", Self::export_fumen)
            .footer("fumen");
        keys
    }

    fn terms(&self) -> Vec<Term> {
        Term::with_clears(&[Term::Fumen], self.session.state().rules())
    }

    fn deadline(&self, context: &Context) -> Option<Millis> {
        let clock = self.session.clock();
        let time = self.time(self.updated_at);
        let next_change = |session: &GameSession| {
            if self.effect_time(context.now).is_none() {
                return session.deadline();
            }
            let frame = next_frame(session.game(), time, context);
            earliest([
                session.deadline(),
                frame.and_then(|frame| clock.when(frame)),
                next_frame_after_end(session.game(), clock, self.ended_at, context),
            ])
        };
        let next = earliest([
            next_change(&self.session),
            self.opponent.as_ref().and_then(next_change),
            clock.when((time + SECOND).min(self.length)),
        ])?;
        Some(next.max(self.updated_at + MIN_FRAME))
    }

    fn update(&mut self, context: &mut Context) {
        let now = context.now;
        self.updated_at = now;
        self.for_each_board(|session| session.advance(now));
        if self.is_playing() && self.time(now) == self.length {
            self.pause(now);
            self.seek(self.length, now);
            self.ended_at = Some(now);
        }
    }

    fn cover(&mut self, context: &mut Context) {
        self.pause(context.now);
    }

    fn min_size(&self) -> Size {
        if self.opponent.is_some() {
            Size::TWO_BOARDS
        } else {
            Size::MIN
        }
    }
}
