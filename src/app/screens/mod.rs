//! Each screen's state and what its keys do. The view draws them.

mod doctor;
mod drill;
mod help;
mod live_coach;
mod lobby;
mod menu;
mod play;
mod preferences;
mod records;
mod remote;
mod replay;
mod review;
mod session;
mod tumble;
mod versus;
mod watch;

use std::ops::{Deref, DerefMut};

pub use doctor::Doctor;
pub use drill::{Attempt, Drill, Lesson};
pub use help::Help;
pub use live_coach::Advice;
pub use lobby::{Lobby, LobbyState};
pub use menu::{Entry, Menu};
pub use play::{Play, Seeding};
pub use preferences::Preferences;
pub use records::{Metric, Records};
pub use replay::Replay;
pub use review::ReviewScreen;
pub use session::TumbleSession;
pub use tumble::Tumble;
pub use versus::Versus;
pub use watch::Watch;

use super::input::{Code, Key, Pressed};
use super::records::{Opened, Resumed};
use super::{Context, Size};
use crate::formats::header::Game;
use crate::timing::{Millis, Stroke};

/// Two compact boards side by side.
const TWO_BOARDS: Size = Size {
    width: 38,
    height: 13,
};

/// What the one loop asks of every screen. Esc, quit, help and the menu are handled above this.
pub trait Component {
    fn key(&mut self, _: Pressed, _: &mut Context) {}

    /// Whether the keys that move a piece should come as strokes, with repeats.
    fn is_steering(&self) -> bool {
        false
    }

    fn stroke(&mut self, _: Stroke, _: &mut Context) {}

    /// Whether it is reading text or a key to bind, so that no key has its usual meaning.
    fn takes_every_key(&self) -> bool {
        false
    }

    /// Sees every key, releases included, before it is acted on.
    fn on_raw_key(&mut self, _: Key) {}

    fn deadline(&self, _: &Context) -> Option<Millis> {
        None
    }

    /// Does what is due and collects answers. Afterwards the deadline lies in the future.
    fn update(&mut self, _: &mut Context) {}

    /// The player cannot see the screen, or is not at the keys.
    fn interrupt(&mut self, _: &mut Context) {}

    /// Another screen is about to lie over it.
    fn cover(&mut self, context: &mut Context) {
        self.interrupt(context);
    }

    /// The screens that lay over it have closed.
    fn reveal(&mut self, _: &mut Context) {}

    fn may_be_covered(&self) -> bool {
        true
    }

    fn close(&mut self, _: &mut Context) {}

    fn least_size(&self) -> Size {
        Size::LEAST
    }
}

macro_rules! screens {
    ($($variant:ident($screen:ty),)*) => {
        pub enum Screen { $($variant(Box<$screen>),)* }

        $(impl From<$screen> for Screen {
            fn from(screen: $screen) -> Self {
                Self::$variant(Box::new(screen))
            }
        })*

        impl Deref for Screen {
            type Target = dyn Component;

            fn deref(&self) -> &Self::Target {
                match self { $(Self::$variant(screen) => &**screen,)* }
            }
        }

        impl DerefMut for Screen {
            fn deref_mut(&mut self) -> &mut Self::Target {
                match self { $(Self::$variant(screen) => &mut **screen,)* }
            }
        }
    };
}

screens! {
    Doctor(Doctor),
    Drill(Drill),
    Help(Help),
    Lobby(Lobby),
    Menu(Menu),
    Play(Play),
    Preferences(Preferences),
    Records(Records),
    Replay(Replay),
    Review(ReviewScreen),
    Tumble(Tumble),
    Versus(Versus),
    Watch(Watch),
}

impl Screen {
    /// The screen that goes on with an unfinished game.
    pub fn resuming(resumed: Resumed, context: &mut Context) -> Self {
        match resumed.recording.header.game.clone() {
            Game::Solo(setup) | Game::Round { setup, .. } => {
                Play::resuming(setup, resumed, context).into()
            }
            Game::Tumble(deal) => {
                Tumble::showing(TumbleSession::resuming(deal, resumed, context)).into()
            }
        }
    }

    /// The screen that shows a stored game.
    pub fn replaying(opened: Opened, context: &mut Context) -> Self {
        match opened.recording.header.game.clone() {
            Game::Solo(setup) | Game::Round { setup, .. } => {
                Replay::new(setup, opened, context).into()
            }
            Game::Tumble(deal) => Tumble::showing(TumbleSession::replaying(
                deal,
                opened.recording.turns(),
                context,
            ))
            .into(),
        }
    }
}

/// Where a key takes the cursor in a list. Arrows wrap round; the others stop at the ends.
fn moved_in_list(cursor: usize, length: usize, code: Code) -> usize {
    let last = length.saturating_sub(1);
    match code {
        Code::Up => cursor.checked_sub(1).unwrap_or(last),
        Code::Down if cursor < last => cursor + 1,
        Code::Down | Code::Home => 0,
        Code::PageUp => cursor.saturating_sub(10),
        Code::PageDown => cursor + 10,
        Code::End => last,
        _ => cursor,
    }
    .min(last)
}

/// -1 for left, 1 for right.
fn sideways(code: Code) -> Option<isize> {
    match code {
        Code::Left => Some(-1),
        Code::Right => Some(1),
        _ => None,
    }
}
