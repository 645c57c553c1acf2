//! The main menu.

use super::{
    Doctor, Drill, Help, Lobby, Play, Records, SettingsScreen, Tumble, Versus, Watch,
    finish_resuming,
};
use crate::app::input::Pressed;
use crate::app::records::{Listing, Resumed};
use crate::app::{BotKind, Command, Component, Context, Seeding, Task};
use crate::coach::drill::Kind;
use crate::game::{Mode, Setup};
use crate::names::Named;
use crate::tumble::{DEFAULT_SIZE, SIZES};
use crate::versus::Level;

/// One row of the menu, with whatever left and right change on it.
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

/// The screen from which every other can be reached.
pub struct Menu {
    pub entries: Vec<Entry>,
    pub cursor: usize,
    /// For the best in each mode. `None` until the folder has been read.
    pub listing: Option<Listing>,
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
            listing: None,
            listing_task: Some(context.request(Command::List)),
            resuming: None,
        }
    }

    /// A game closes the menu. From any other screen, Esc comes back to it.
    fn choose(&mut self, context: &mut Context) {
        match self.entries[self.cursor] {
            Entry::Play(mode) => {
                let play = Play::new(Setup::new(mode, 0), Seeding::Fresh, context);
                context.replace_all(play);
            }
            Entry::Resume => {
                self.resuming = Some(context.request(|reply| Command::Resume(None, reply)))
            }
            Entry::Tumble { size } => {
                let tumble = Tumble::dealing(size, None, context);
                context.replace_all(tumble);
            }
            Entry::Versus(level) => {
                let versus = Versus::against_bot(BotKind::BuiltIn(level), None, context);
                context.replace_all(versus);
            }
            Entry::Host => {
                let lobby = Lobby::hosting(context);
                context.push(lobby);
            }
            Entry::Join => context.push(Lobby::asking()),
            Entry::Watch => {
                let bot = BotKind::BuiltIn(Level::STRONGEST);
                let watch = Watch::new(Setup::new(Mode::Marathon, 0), Seeding::Fresh, bot, context);
                context.push(watch);
            }
            Entry::Drill(kind) => {
                let drill = Drill::new(kind, context.fresh_seed(), context);
                context.push(drill);
            }
            Entry::Records => {
                let records = Records::new(context);
                context.push(records);
            }
            Entry::Settings => context.push(SettingsScreen::default()),
            Entry::Help => context.push(Help::default()),
            Entry::Doctor => context.push(Doctor::default()),
        }
    }
}

impl Component for Menu {
    fn on_key(&mut self, pressed: Pressed, context: &mut Context) {
        if pressed.is_confirm() {
            self.choose(context);
        } else if let Some(steps) = pressed.sideways() {
            self.entries[self.cursor] = self.entries[self.cursor].adjusted(steps);
        } else {
            self.cursor = pressed.move_cursor(self.cursor, self.entries.len());
        }
    }

    fn update(&mut self, context: &mut Context) {
        if let Some(listing) = Task::finish(&mut self.listing_task) {
            if let Some(fault) = &listing.folder_fault {
                context.notify(fault);
            }
            self.listing = Some(listing);
        }
        finish_resuming(&mut self.resuming, context);
    }
}
