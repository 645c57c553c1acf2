//! Each screen's state and what its keys do. The view draws them.

pub mod analysis;
mod doctor;
mod drill;
mod filter;
mod help;
mod import;
mod learn;
mod live_drill;
mod lobby;
mod menu;
mod moment;
mod play;
mod records;
mod replay;
pub mod report;
mod review;
mod round;
mod settings;
mod stats;
mod training;
mod tumble;
mod versus;
mod watch;

use std::ops::{Deref, DerefMut};

pub use analysis::AnalysisScreen;
pub use doctor::Doctor;
pub use drill::{CurrentExercise, Drill, DrillSource, DrillState, Praise, TrainingPart};
pub use filter::{FilterRow, FilterScreen, SharedFilter};
pub use help::{ExampleList, Help, SHELL_COMMANDS, Subject};
pub use import::{ImportChoice, ImportScreen, ImportStep};
pub use learn::{CourseScreen, LessonScreen, LessonState};
pub use live_drill::{LiveDrillScreen, RunResult};
pub use lobby::{Lobby, LobbyState};
pub use menu::{Achievements, Entry, Menu, Page, PartnerModel, Place};
pub use moment::MomentScreen;
pub use play::Play;
pub use records::Records;
pub use replay::Replay;
pub use report::ReportScreen;
pub use review::{Adviser, ReviewScreen, SideBySide};
pub use round::RoundScreen;
pub use settings::SettingsScreen;
pub use stats::Stats;
pub use training::TrainingScreen;
pub use tumble::Tumble;
pub use versus::{Versus, VersusKind};
pub use watch::Watch;

use super::input::Pressed;
use super::key_table::KeyList;
use super::{Component, Context, TumbleSession};
use crate::formats::header::Game;
use crate::records::{LoadedGame, OpenedFile, Resumed};
use crate::task::Task;

/// Declares [`Screen`], with a conversion from each kind of screen.
macro_rules! screens {
    ($($variant:ident($screen:ty),)*) => {
        /// One open screen. It derefs to its [`Component`]; the view matches on it.
        pub enum Screen { $($variant(Box<$screen>),)* }

        #[cfg(any(test, feature = "workshop"))]
        impl Screen {
            /// How many kinds of screen there are.
            pub const KINDS: usize = [$(stringify!($variant)),*].len();

            pub fn name(&self) -> &'static str {
                match self { $(Self::$variant(_) => stringify!($variant),)* }
            }
        }

        // Each screen's table has its own type, so these two cannot go through `dyn Component`.
        impl Screen {
            pub fn key_list(&self, context: &Context) -> KeyList {
                match self { $(Self::$variant(screen) => screen.keys(context).list,)* }
            }

            pub(super) fn on_key(&mut self, pressed: Pressed, context: &mut Context) {
                match self {
                    $(Self::$variant(screen) => screen.keys(context).dispatch(screen, pressed, context),)*
                }
            }
        }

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
    Analysis(AnalysisScreen),
    Course(CourseScreen),
    Doctor(Doctor),
    Drill(Drill),
    Filter(FilterScreen),
    Help(Help),
    Import(ImportScreen),
    LiveDrill(LiveDrillScreen),
    Lesson(LessonScreen),
    Lobby(Lobby),
    Menu(Menu),
    Moment(MomentScreen),
    Play(Play),
    Records(Records),
    Replay(Replay),
    Report(ReportScreen),
    Review(ReviewScreen),
    Round(RoundScreen),
    Settings(SettingsScreen),
    Stats(Stats),
    Training(TrainingScreen),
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
    pub fn replaying(opened: OpenedFile, context: &mut Context) -> Self {
        match opened.recording.header.game.clone() {
            Game::Solo(setup) | Game::Round { setup, .. } => {
                Replay::new(LoadedGame::new(&setup, &opened), context).into()
            }
            Game::Tumble(deal) => {
                let turns = opened.recording.turns();
                Tumble::showing(TumbleSession::replaying(deal, turns, context)).into()
            }
        }
    }
}

/// Opens the game once the runtime has taken up its file, or says why it could not.
fn finish_resuming(task: &mut Option<Task<Result<Resumed, String>>>, context: &mut Context) {
    match Task::finish(task) {
        Some(Ok(resumed)) => {
            let game = Screen::resuming(resumed, context);
            context.replace_all(game);
        }
        Some(Err(cause)) => context.notify(cause),
        None => {}
    }
}
