//! Shows a stored game, at any speed and from any point.

use std::sync::Arc;

use super::{Component, Play, ReviewScreen, TWO_BOARDS};
use crate::app::animation::next_frame;
use crate::app::input::{Action, Code, Pressed};
use crate::app::records::Opened;
use crate::app::{Context, Size};
use crate::formats::fumen;
use crate::formats::header::Game;
use crate::game::{Setup, Side};
use crate::timing::{History, Millis, TimedGame, earliest};

/// In percent of the game's own.
const SPEEDS: [Millis; 7] = [25, 50, 100, 200, 400, 800, 1600];
const NORMAL_SPEED: usize = 2;
const SEEK: Millis = 10_000;
/// At high speed steps come faster than is worth drawing.
const SHORTEST_FRAME: Millis = 15;

/// One board, and how far into its history the replay is.
pub struct Reel {
    pub history: Arc<History>,
    pub run: TimedGame,
    count: usize,
}

impl Reel {
    fn new(history: History) -> Self {
        Self {
            run: history.after(0),
            history: Arc::new(history),
            count: 0,
        }
    }

    fn wind_to(&mut self, count: usize) {
        self.run = match self
            .history
            .events()
            .get(self.count..count)
            .filter(|steps| steps.len() < 64)
        {
            Some(steps) => steps
                .iter()
                .copied()
                .fold(self.run.clone(), TimedGame::after),
            None => self.history.after(count),
        };
        self.count = count;
    }
}

pub struct Replay {
    pub setup: Setup,
    pub home: Reel,
    /// The other board of a match, and whose it is.
    pub away: Option<(String, Reel)>,
    pub time: Millis,
    pub length: Millis,
    /// The program's time and the game's when it last started to play; `None` in a pause.
    playing_from: Option<(Millis, Millis)>,
    speed: usize,
    file: Option<String>,
    handed_over: Option<String>,
}

impl Replay {
    pub fn new(setup: Setup, Opened { recording, file }: Opened, context: &Context) -> Self {
        let reel = |side| Reel::new(recording.history(&setup, side));
        let away = match &recording.header.game {
            Game::Round { opponent, .. } => Some((opponent.clone(), reel(Side::Away))),
            _ => None,
        };
        let length = recording
            .events
            .iter()
            .filter_map(|steps| steps.last())
            .map(|step| step.at)
            .max()
            .unwrap_or(0);
        let (home, playing_from) = (reel(Side::Home), Some((context.now, 0)));
        Self {
            home,
            away,
            time: 0,
            length,
            playing_from,
            speed: NORMAL_SPEED,
            file,
            handed_over: None,
            setup,
        }
    }

    pub fn is_playing(&self) -> bool {
        self.playing_from.is_some()
    }

    /// 1.0 is the game's own.
    pub fn speed(&self) -> f64 {
        SPEEDS[self.speed] as f64 / 100.0
    }

    fn reels(&self) -> impl Iterator<Item = &Reel> {
        [&self.home]
            .into_iter()
            .chain(self.away.iter().map(|(_, reel)| reel))
    }

    fn seek(&mut self, time: Millis) {
        self.time = time.min(self.length);
        for reel in [&mut self.home]
            .into_iter()
            .chain(self.away.iter_mut().map(|(_, reel)| reel))
        {
            reel.wind_to(reel.history.events_by(self.time));
        }
    }

    /// Pauses at the start of a piece. Several may share a millisecond, so this goes by steps.
    fn step_to(&mut self, piece: usize) {
        let count = self.home.history.start_of(piece);
        self.seek(
            count
                .checked_sub(1)
                .map_or(0, |last| self.home.history.events()[last].at),
        );
        self.home.wind_to(count);
        self.playing_from = None;
    }

    fn toggle_pause(&mut self) {
        if self.time >= self.length {
            self.seek(0);
        }
        self.playing_from = self.playing_from.is_none().then_some((0, 0));
    }

    fn take_over(&self, context: &mut Context) {
        let Reel {
            history,
            run,
            count,
        } = &self.home;
        // From the end of a game, the last moment that can be played is the start of its last piece.
        let count = if run.state.status().is_over() {
            history.start_of(history.pieces_in(count.saturating_sub(1)))
        } else {
            *count
        };
        let game = Play::taking_over(self.setup.clone(), &history.events()[..count], context);
        context.push(game);
    }

    fn hand_over(&mut self, context: &mut Context) {
        let state = &self.home.run.state;
        let text = fumen::encode([(
            state.board().clone(),
            state
                .active_piece()
                .map(|piece| piece.dropped(state.board())),
        )]);
        context.notify(format!("Left in the shell when you quit: {text}"));
        self.handed_over = Some(text);
    }
}

impl Component for Replay {
    fn key(&mut self, pressed: Pressed, context: &mut Context) {
        let piece = self.home.history.pieces_in(self.home.count);
        match (pressed.code(), pressed.action) {
            (Code::SPACE, _) | (_, Some(Action::Pause)) => self.toggle_pause(),
            (Code::Right, _) => self.step_to(piece + 1),
            (Code::Left, _) => self.step_to(
                self.home
                    .history
                    .pieces_in(self.home.count.saturating_sub(1)),
            ),
            (Code::Up, _) => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            (Code::Down, _) => self.speed = self.speed.saturating_sub(1),
            (Code::PageUp | Code::Char('['), _) => self.seek(self.time.saturating_sub(SEEK)),
            (Code::PageDown | Code::Char(']'), _) => self.seek(self.time + SEEK),
            (Code::Home, _) => self.seek(0),
            (Code::End, _) => self.seek(self.length),
            (Code::Char(tenths @ '0'..='9'), _) => {
                self.seek(self.length * (tenths as Millis - '0' as Millis) / 10)
            }
            (Code::Char('t'), _) => self.take_over(context),
            (Code::Char('f'), _) => self.hand_over(context),
            (_, Some(Action::Review)) => {
                let review = ReviewScreen::new(
                    self.setup.clone(),
                    self.home.history.clone(),
                    self.file.clone(),
                    context,
                );
                context.push(review);
            }
            _ => {}
        }
        self.playing_from = self.playing_from.map(|_| (context.now, self.time));
    }

    fn deadline(&self, context: &Context) -> Option<Millis> {
        let (started, from) = self.playing_from?;
        let changes = self.reels().flat_map(|reel| {
            [
                reel.history.events().get(reel.count).map(|step| step.at),
                next_frame(&reel.run, self.time, context),
            ]
        });
        let next = earliest(changes.chain([Some((self.time + 1000).min(self.length))]))?;
        Some(
            (started + (next.saturating_sub(from) * 100).div_ceil(SPEEDS[self.speed]))
                .max(context.now + SHORTEST_FRAME),
        )
    }

    fn update(&mut self, context: &mut Context) {
        if let Some((started, from)) = self.playing_from {
            self.seek(from + (context.now - started) * SPEEDS[self.speed] / 100);
            self.playing_from = self.playing_from.filter(|_| self.time < self.length);
        }
    }

    fn cover(&mut self, _: &mut Context) {
        self.playing_from = None;
    }

    fn close(&mut self, context: &mut Context) {
        context.exit_lines.extend(self.handed_over.take());
    }

    fn least_size(&self) -> Size {
        if self.away.is_some() {
            TWO_BOARDS
        } else {
            Size::LEAST
        }
    }
}
