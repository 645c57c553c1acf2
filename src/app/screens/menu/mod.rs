//! The menu: a few pages of entries, from which every other screen can be reached.

mod achievements;
mod choices;
mod custom_game;
mod pages;

pub use achievements::Achievements;
pub use choices::{Choices, PartnerModel};
pub use custom_game::CustomGame;
pub use pages::{Entry, Page};

use super::{
    AnalysisScreen, CourseScreen, Doctor, Drill, Help, ImportScreen, LiveDrillScreen, Lobby, Play,
    Records, SettingsScreen, Stats, TrainingScreen, Tumble, Versus, Watch, finish_resuming,
};
use crate::app::glossary::Term;
use crate::app::input::{Action, Code};
use crate::app::navigation::Navigation;
use crate::app::{BotKind, Component, Context, KeyTable, Keys, Seeding};
use crate::coach::opener::Repertoire;
use crate::formats::header::Category;
use crate::formats::profile::ProfileChange;
use crate::game::{Mode, Setup};
use crate::records::{Listing, Request, Resumed};
use crate::task::Task;
use crate::tumble::DEFAULT_SIZE;
use crate::versus::{Level, Partner};

/// A page, and the row that is selected on it.
#[derive(Clone, Copy)]
pub struct Place {
    pub page: Page,
    pub cursor: usize,
}

/// The menu's screen: where the player is in it, and what they have chosen with left and right.
pub struct Menu {
    pub place: Place,
    /// The places that Esc goes back to, the nearest last.
    parents: Vec<Place>,
    pub choices: Choices,
    /// `None` until the player picks one. It is not remembered, so that the ladder moves on.
    chosen_level: Option<Level>,
    pub custom_game: CustomGame,
    is_custom_game_changed: bool,
    /// `None` until the folder has been read.
    pub achievements: Option<Achievements>,
    /// Whether it was opened from a game that now waits underneath.
    pub covers_game: bool,
    /// The day on which the folder was read. The daily's best and streak are that day's.
    listed_on: u64,
    listing_task: Option<Task<Listing>>,
    resuming: Option<Task<Result<Resumed, String>>>,
    finding_rival: Option<Task<Result<Partner, String>>>,
}

impl Menu {
    pub fn new(context: &mut Context) -> Self {
        Self {
            place: Place {
                page: Page::Main,
                cursor: 0,
            },
            parents: Vec::new(),
            choices: Choices::recalled(context),
            chosen_level: None,
            custom_game: CustomGame::default(),
            is_custom_game_changed: false,
            achievements: None,
            covers_game: false,
            listed_on: context.wall().day(),
            listing_task: Some(context.request(Request::List)),
            resuming: None,
            finding_rival: None,
        }
    }

    /// Opens where another menu's [`path`](Self::path) led.
    pub fn at(mut path: Vec<Place>, context: &mut Context) -> Self {
        let mut menu = Self::new(context);
        menu.place = path.pop().unwrap_or(menu.place);
        if menu.place.page == Page::Custom {
            menu.recall_custom_game(context);
        }
        menu.place.cursor = menu.place.cursor.min(menu.entries().len() - 1);
        menu.parents = path;
        menu
    }

    /// The places that lead from the main page to the one on show.
    pub fn path(&self) -> Vec<Place> {
        [&self.parents[..], &[self.place]].concat()
    }

    /// The entries of the page on show.
    pub fn entries(&self) -> Vec<Entry> {
        self.place.page.entries(&self.custom_game)
    }

    pub fn selected(&self) -> Entry {
        self.entries()[self.place.cursor]
    }

    /// The level that the player picked, or else the next on the ladder.
    pub fn bot_level(&self) -> Level {
        match (self.chosen_level, &self.achievements) {
            (Some(level), _) => level,
            (None, Some(achievements)) => achievements.ladder.next_level(),
            (None, None) => Level::WEAKEST,
        }
    }

    /// Whether the game underneath is the only one that Resume could mean.
    pub fn resumes_covered_game(&self) -> bool {
        let none_stored = |stored: &Achievements| stored.latest_unfinished.is_none();
        self.covers_game && self.achievements.as_ref().is_some_and(none_stored)
    }

    /// The game that a mode's entry starts.
    pub fn setup(&self, mode: Mode) -> Setup {
        match mode {
            Mode::Dig => Setup::dig(self.choices.dig_rows, 0),
            _ => Setup::new(mode, 0),
        }
    }

    /// The category that an entry's game is ranked in, with the values that are chosen on it.
    pub fn category(&self, entry: Entry) -> Option<Category> {
        match entry {
            Entry::Play(mode) => Some(Category::from_setup(&self.setup(mode))),
            Entry::Tumble if self.choices.tumble_size == DEFAULT_SIZE => Some(Category::Tumble),
            _ => None,
        }
    }

    fn open(&mut self, page: Page, context: &mut Context) {
        context.dismiss_old_notice();
        if page == Page::Custom && !self.is_custom_game_changed {
            self.recall_custom_game(context);
        }
        self.parents.push(self.place);
        self.place = Place { page, cursor: 0 };
    }

    fn recall_custom_game(&mut self, context: &mut Context) {
        let Some(json) = &context.profile.custom_game else {
            return;
        };
        match CustomGame::from_json(json) {
            Ok(game) => self.custom_game = game,
            Err(cause) => context.notify(format!("Your last custom game can't be used: {cause}")),
        }
    }

    /// A game closes the menu and all under it. Any other screen opens over it.
    fn choose(&mut self, context: &mut Context) {
        match self.selected() {
            Entry::Open(page) => self.open(page, context),
            Entry::Play(mode) => start(self.setup(mode), context),
            Entry::StartCustom => start(self.custom_game.setup(), context),
            Entry::Rule(_) | Entry::MatchRules | Entry::MatchLength => self.adjust(1, context),
            Entry::Resume if self.resumes_covered_game() => context.navigate(Navigation::Back),
            Entry::Resume => {
                self.resuming = Some(context.request(|reply| Request::Resume(None, reply)))
            }
            Entry::Tumble => {
                let tumble = Tumble::dealing(self.choices.tumble_size, None, context);
                context.replace_all(tumble);
            }
            Entry::Bot => {
                let bot = BotKind::BuiltIn(self.bot_level());
                let versus = Versus::against_bot(bot, self.choices.match_terms, None, context);
                context.replace_all(versus);
            }
            Entry::TwoPlayers => {
                let versus = Versus::local(self.choices.match_terms, None, context);
                context.replace_all(versus);
            }
            Entry::Spar | Entry::SparOpener => match self.choices.partner.clone() {
                PartnerModel::Rank(rank) => self.spar(Partner::from_rank(rank), context),
                PartnerModel::Rival(name) => {
                    self.finding_rival =
                        Some(context.request(|reply| Request::FindRival(name, reply)))
                }
            },
            Entry::Host => {
                let lobby = Lobby::hosting(self.choices.match_terms, context);
                context.push(lobby);
            }
            Entry::Join => context.push(Lobby::asking()),
            Entry::Analysis => {
                let analysis = AnalysisScreen::empty(context);
                context.push(analysis);
            }
            Entry::Watch => {
                let bot = BotKind::BuiltIn(Level::STRONGEST);
                let watch = Watch::new(Setup::new(Mode::Marathon, 0), Seeding::Fresh, bot, context);
                context.push(watch);
            }
            Entry::Learn => {
                let course = CourseScreen::new(context);
                context.push(course);
            }
            Entry::Train => {
                let training = TrainingScreen::new(context);
                context.push(training);
            }
            Entry::Drill => {
                let drill = Drill::new(self.choices.drill, context.fresh_seed(), context);
                context.push(drill);
            }
            Entry::LiveDrill => {
                let drill = LiveDrillScreen::new(self.choices.live_drill, None, None, context);
                context.push(drill);
            }
            Entry::Records => {
                let records = Records::new(context);
                context.push(records);
            }
            Entry::Review => {
                let records = Records::for_review(context);
                context.push(records);
            }
            Entry::Import => {
                let import = ImportScreen::new(context);
                context.push(import);
            }
            Entry::Stats => {
                let stats = Stats::new(context);
                context.push(stats);
            }
            Entry::Settings => context.push(SettingsScreen::default()),
            Entry::Help => {
                let help = Help::for_any_game(context);
                context.push(help);
            }
            Entry::CommandLine => context.push(Help::for_shell()),
            Entry::Doctor => context.push(Doctor::default()),
        }
    }

    fn spar(&self, mut partner: Partner, context: &mut Context) {
        if let Some(name) = self.choices.partner_opener {
            partner.openers = Repertoire::only(name);
        }
        let versus = Versus::sparring(partner, self.choices.match_terms.first_to, None, context);
        context.replace_all(versus);
    }

    /// Left or right on the selected entry.
    fn adjust(&mut self, steps: isize, context: &mut Context) {
        match self.selected() {
            Entry::Play(Mode::Zen) => context.change_settings(|settings| {
                settings.zen_speed = settings.zen_speed.stepped(steps);
            }),
            Entry::Play(Mode::Dig) => self.choices.step_dig_rows(steps, context),
            Entry::Tumble => self.choices.step_tumble_size(steps, context),
            Entry::Bot => self.chosen_level = Some(self.bot_level().cycled(steps)),
            Entry::Spar => {
                let rivals = self
                    .achievements
                    .as_ref()
                    .map_or(&[][..], |all| &all.rivals);
                self.choices.step_partner(rivals, steps, context);
            }
            Entry::SparOpener => self.choices.step_partner_opener(steps, context),
            Entry::Drill => self.choices.step_drill(steps, context),
            Entry::LiveDrill => self.choices.step_live_drill(steps, context),
            Entry::MatchRules => self.choices.step_match_rules(steps, context),
            Entry::MatchLength => self.choices.step_match_length(steps, context),
            Entry::Rule(rule) => {
                let zen_speed = context.settings.zen_speed;
                self.custom_game.adjust(rule, steps, zen_speed);
                self.is_custom_game_changed = true;
            }
            _ => {}
        }
    }
}

fn start(setup: Setup, context: &mut Context) {
    let play = Play::new(setup, Seeding::Fresh, context);
    context.replace_all(play);
}

impl Component for Menu {
    fn keys(&self, _: &Context) -> KeyTable<Self> {
        let selected = self.selected();
        let mut keys = KeyTable::<Self>::new("Menu");
        keys.on_each(
            Keys::LeftRight,
            "change a ‹value›",
            |menu, pressed, context| menu.adjust(pressed.step(), context),
        )
        .footer_if(selected.has_choice(), "change");
        keys.on(Code::Enter, "choose", Self::choose)
            .or(Code::SPACE)
            .footer_if(!matches!(selected, Entry::Rule(_)), "choose");
        keys.on_cursor("move", |menu, pressed, _| {
            menu.place.cursor = pressed.move_cursor(menu.place.cursor, menu.entries().len());
        })
        .footer("move");
        keys.mention(Action::Help);
        keys
    }

    fn terms(&self) -> Vec<Term> {
        vec![
            Term::Finesse,
            Term::Garbage,
            Term::Combo,
            Term::Opener,
            Term::PerfectClear,
            Term::Par,
        ]
    }

    fn can_go_up(&self) -> bool {
        !self.parents.is_empty()
    }

    fn go_up(&mut self) {
        self.place = self.parents.pop().unwrap_or(self.place);
    }

    /// An import, or a game that was taken over, changes what is stored.
    fn reveal(&mut self, context: &mut Context) {
        self.listing_task = Some(context.request(Request::List));
    }

    fn update(&mut self, context: &mut Context) {
        let today = context.wall();
        if self.listed_on != today.day() {
            self.listed_on = today.day();
            self.listing_task = Some(context.request(Request::List));
        }
        if let Some(listing) = Task::finish(&mut self.listing_task) {
            if let Some(fault) = &listing.folder_fault {
                context.notify(fault);
            }
            self.achievements = Some(Achievements::new(&listing, today));
        }
        match Task::finish(&mut self.finding_rival) {
            Some(Ok(partner)) => self.spar(partner, context),
            Some(Err(cause)) => context.notify(cause),
            None => {}
        }
        finish_resuming(&mut self.resuming, context);
    }

    fn close(&mut self, context: &mut Context) {
        if self.is_custom_game_changed {
            context.remember(ProfileChange::CustomGame(self.custom_game.to_json()));
        }
    }
}
