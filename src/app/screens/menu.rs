//! The way to everything else.

use super::{
    Component, Doctor, Drill, Help, Lobby, Play, Preferences, Records, Screen, Seeding, Tumble,
    Versus, Watch, moved_in_list, sideways,
};
use crate::app::input::Pressed;
use crate::app::records::{Listing, Resumed};
use crate::app::task::Task;
use crate::app::{BotKind, Command, Context};
use crate::coach::drill::Kind;
use crate::game::{Mode, Setup};
use crate::names::Named;
use crate::tumble::{DEFAULT_SIZE, SIZES};
use crate::versus::Level;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    Play(Mode),
    Resume,
    Tumble { size: usize },
    Versus(Level),
    Host,
    Join,
    Watch,
    Drill(Kind),
    Records,
    Settings,
    Help,
    Doctor,
}

pub struct Menu {
    pub entries: Vec<Entry>,
    pub cursor: usize,
    pub listing: Listing,
    listing_task: Option<Task<Listing>>,
    resuming: Option<Task<Result<Resumed, String>>>,
}

impl Menu {
    pub fn new(context: &mut Context) -> Self {
        let others = [
            Entry::Resume,
            Entry::Tumble { size: DEFAULT_SIZE },
            Entry::Versus(Level::DEFAULT),
            Entry::Host,
            Entry::Join,
            Entry::Watch,
            Entry::Drill(Kind::Finesse),
            Entry::Records,
            Entry::Settings,
            Entry::Help,
            Entry::Doctor,
        ];
        Self {
            entries: Mode::solo().map(Entry::Play).chain(others).collect(),
            cursor: 0,
            listing: Listing::default(),
            listing_task: Some(context.ask(Command::List)),
            resuming: None,
        }
    }

    fn choose(&mut self, context: &mut Context) {
        let game: Screen = match self.entries[self.cursor] {
            Entry::Play(mode) => Play::new(Setup::new(mode, 0), Seeding::Fresh, context).into(),
            Entry::Tumble { size } => Tumble::dealing(size, None, context).into(),
            Entry::Versus(level) => {
                Versus::against_bot(BotKind::BuiltIn(level), None, context).into()
            }
            Entry::Resume => {
                return self.resuming = Some(context.ask(|reply| Command::Resume(None, reply)));
            }
            entry => {
                let screen = Self::screen_under(entry, context);
                return context.push(screen);
            }
        };
        context.start(game);
    }

    /// The screens from which Esc comes back here.
    fn screen_under(entry: Entry, context: &mut Context) -> Screen {
        match entry {
            Entry::Host => Lobby::hosting(context).into(),
            Entry::Join => Lobby::asking().into(),
            Entry::Watch => Watch::new(
                Setup::new(Mode::Marathon, 0),
                Seeding::Fresh,
                BotKind::BuiltIn(Level::STRONGEST),
                context,
            )
            .into(),
            Entry::Drill(kind) => Drill::new(kind, context.fresh_seed(), context).into(),
            Entry::Records => Records::new(context).into(),
            Entry::Settings => Preferences::default().into(),
            Entry::Doctor => Doctor::default().into(),
            _ => Help::default().into(),
        }
    }
}

impl Entry {
    fn adjusted(self, steps: isize) -> Self {
        match self {
            Self::Tumble { size } => Self::Tumble {
                size: size
                    .saturating_add_signed(steps)
                    .clamp(*SIZES.start(), *SIZES.end()),
            },
            Self::Versus(level) => Self::Versus(level.cycled(steps)),
            Self::Drill(kind) => Self::Drill(kind.cycled(steps)),
            entry => entry,
        }
    }
}

impl Component for Menu {
    fn key(&mut self, pressed: Pressed, context: &mut Context) {
        match sideways(pressed.code()) {
            _ if pressed.is_confirm() => self.choose(context),
            Some(steps) => self.entries[self.cursor] = self.entries[self.cursor].adjusted(steps),
            None => self.cursor = moved_in_list(self.cursor, self.entries.len(), pressed.code()),
        }
    }

    fn update(&mut self, context: &mut Context) {
        if let Some(listing) = Task::finish(&mut self.listing_task) {
            self.listing = listing;
        }
        super::records::finish_resuming(&mut self.resuming, context);
    }
}
