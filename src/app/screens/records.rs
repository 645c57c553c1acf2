//! Stored games, by category.

use std::ops::Range;
use std::path::PathBuf;

use super::{ImportScreen, ReportScreen, ReviewScreen, Screen, Stats, finish_resuming};
use crate::app::glossary::Term;
use crate::app::input::{Action, Code, Pressed};
use crate::app::{Component, Context, KeyTable, Keys};
use crate::formats::header::Category;
use crate::formats::time::Timestamp;
use crate::names::Named;
use crate::records::{
    Listing, LoadedGame, OpenedFile, Record, RecordRow, Request, Resumed, TopTen,
};
use crate::task::Task;

const NO_TUMBLE_REVIEW: &str = "Tumble games can't be reviewed";

/// Why a game is being opened.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    Replay,
    Review,
}

/// The screen that lists stored games, to replay, review or resume.
pub struct Records {
    /// `None` until the folder has been read.
    pub listing: Option<Listing>,
    pub category: Category,
    /// The games and matches of that category.
    pub rows: Vec<RecordRow>,
    pub cursor: usize,
    /// Whether restarted runs are listed too.
    pub shows_restarted: bool,
    /// The best games of the category.
    pub top_ten: TopTen,
    /// Whether only those are listed, best first.
    shows_top_ten: bool,
    /// The day whose daily is ranked.
    today: Timestamp,
    /// What Enter opens a game for.
    usual_purpose: Purpose,
    /// The game to open on, until the folder has been read.
    first_game: Option<PathBuf>,
    listing_task: Option<Task<Listing>>,
    opening: Option<Task<Result<OpenedFile, String>>>,
    /// What the game in `opening` is wanted for.
    purpose: Purpose,
    resuming: Option<Task<Result<Resumed, String>>>,
}

impl Records {
    /// The key that shows and hides the restarted runs.
    pub const RESTARTED_KEY: char = 'e';

    pub fn new(context: &mut Context) -> Self {
        Self {
            listing: None,
            category: Category::Tumble,
            rows: Vec::new(),
            cursor: 0,
            shows_restarted: false,
            top_ten: TopTen::default(),
            shows_top_ten: false,
            today: context.wall(),
            usual_purpose: Purpose::Replay,
            first_game: None,
            listing_task: Some(context.request(Request::List)),
            opening: None,
            purpose: Purpose::Replay,
            resuming: None,
        }
    }

    /// Opens the list for a player who came to have a game reviewed.
    pub fn for_review(context: &mut Context) -> Self {
        Self {
            usual_purpose: Purpose::Review,
            ..Self::new(context)
        }
    }

    /// Opens with the cursor on a stored game.
    pub fn at(game: PathBuf, context: &mut Context) -> Self {
        Self {
            first_game: Some(game),
            ..Self::new(context)
        }
    }

    /// Lists the category on show: its top ten, or all of its games from the newest.
    fn list_rows(&mut self) {
        let Some(listing) = &self.listing else {
            return self.rows.clear();
        };
        self.top_ten = listing.top_ten(self.category, self.today);
        self.rows = if self.is_on_top_ten() {
            let index = |game: &Record| {
                listing
                    .records
                    .iter()
                    .position(|other| other.path == game.path)
            };
            self.top_ten
                .games()
                .filter_map(index)
                .map(RecordRow::Game)
                .collect()
        } else {
            let is_shown = |row: &RecordRow| {
                let game = row.first(listing);
                game.category() == self.category && (self.shows_restarted || !game.is_restarted())
            };
            listing.rows().into_iter().filter(is_shown).collect()
        };
    }

    /// Whether the rows are the top ten. A category without one always lists all of its games.
    pub fn is_on_top_ten(&self) -> bool {
        self.shows_top_ten && self.top_ten.best().is_some()
    }

    fn toggle_top_ten(&mut self, _: &mut Context) {
        self.shows_top_ten = !self.is_on_top_ten();
        self.select(None);
    }

    /// Whether any game came from TETR.IO.
    fn has_imports(&self) -> bool {
        let mut games = self.listing.iter().flat_map(|listing| &listing.records);
        games.any(|game| game.player().is_some())
    }

    /// How many runs in the category were restarted, listed or not.
    pub fn restarted_count(&self) -> usize {
        self.in_category()
            .filter(|game| game.is_restarted())
            .count()
    }

    fn in_category(&self) -> impl Iterator<Item = &Record> {
        self.listing
            .iter()
            .flat_map(|listing| listing.in_category(self.category))
    }

    /// The cursor stays on its game, if that is still listed.
    fn toggle_restarted(&mut self, _: &mut Context) {
        let selected = self.selected().map(|game| game.path.clone());
        self.shows_restarted = !self.shows_restarted;
        self.select(selected);
    }

    /// Moves the cursor to a game, or to the top if it is not listed.
    fn select(&mut self, path: Option<PathBuf>) {
        self.list_rows();
        let records = self
            .listing
            .as_ref()
            .map_or(&[][..], |listing| &listing.records);
        let wanted = records
            .iter()
            .position(|game| Some(&game.path) == path.as_ref());
        let has_it = |row: &RecordRow| row.indices().any(|place| Some(place) == wanted);
        self.cursor = self.rows.iter().position(has_it).unwrap_or(0);
    }

    /// The game under the cursor, or the first round of the match there.
    pub fn selected(&self) -> Option<&Record> {
        Some(self.rows.get(self.cursor)?.first(self.listing.as_ref()?))
    }

    fn open(&mut self, purpose: Purpose, context: &mut Context) {
        match self.selected() {
            Some(record) if record.is_round() => self.report(self.cursor..self.cursor + 1, context),
            Some(record) => {
                self.opening =
                    Some(context.request(|reply| Request::Open(record.path.clone(), reply)));
                self.purpose = purpose;
            }
            None => {}
        }
    }

    /// Opens a report of the games in `rows`. If a round is selected, it covers the rounds among
    /// them, and otherwise the solo games of the selected game's player.
    fn report(&mut self, rows: Range<usize>, context: &mut Context) {
        let (Some(listing), Some(game)) = (&self.listing, self.selected()) else {
            return;
        };
        if game.header.game.setup().is_none() {
            return context.notify(NO_TUMBLE_REVIEW);
        }
        let games = self.rows[rows]
            .iter()
            .flat_map(RecordRow::indices)
            .map(|place| &listing.records[place]);
        let is_wanted = |other: &&Record| {
            other.is_round() == game.is_round()
                && (game.is_round() || other.player() == game.player())
        };
        let files = games
            .filter(is_wanted)
            .map(|game| game.path.clone())
            .collect();
        let report = ReportScreen::from_files(files, game.player().map(String::from), context);
        context.push(report);
    }

    fn step_category(&mut self, pressed: Pressed, _: &mut Context) {
        self.category = self.category.cycled(pressed.step());
        self.select(None);
    }

    fn show_stats(&mut self, context: &mut Context) {
        let stats = Stats::for_category(Some(self.category), context);
        context.push(stats);
    }

    fn import(&mut self, context: &mut Context) {
        let import = ImportScreen::new(context);
        context.push(import);
    }

    fn resume(&mut self, context: &mut Context) {
        match self.selected() {
            Some(record) if record.can_resume() => {
                let path = Some(record.path.clone());
                self.resuming = Some(context.request(|reply| Request::Resume(path, reply)));
            }
            _ => context.notify("You can only resume a game of your own that isn't finished"),
        }
    }

    fn show(&self, opened: OpenedFile, context: &mut Context) {
        if self.purpose == Purpose::Replay {
            let replay = Screen::replaying(opened, context);
            return context.push(replay);
        }
        match LoadedGame::from_file(&opened) {
            Some(game) => ReviewScreen::open(game, context),
            None => context.notify(NO_TUMBLE_REVIEW),
        }
    }

    /// The first listing opens on the game asked for, or on the category that was played last.
    fn set_listing(&mut self, listing: Listing, context: &mut Context) {
        if let Some(fault) = listing.folder_fault {
            self.listing = None;
            self.rows.clear();
            return context.notify(fault);
        }
        if self.listing.is_none() {
            let is_first = |game: &&Record| Some(&game.path) == self.first_game.as_ref();
            let asked_for = listing.records.iter().find(is_first).map(Record::category);
            let category = asked_for.or(listing.last_played);
            self.category = category.unwrap_or(Category::ALL[0]);
            if let Some(fault) = listing.faults.first() {
                context.notify(format!("Skipped {fault}"));
            }
        }
        self.listing = Some(listing);
        self.today = context.wall();
        self.list_rows();
        if let Some(game) = self.first_game.take() {
            self.select(Some(game));
        }
        self.cursor = self.cursor.min(self.rows.len().saturating_sub(1));
    }
}

impl Component for Records {
    fn keys(&self, _: &Context) -> KeyTable<Self> {
        let selected = self.selected();
        let has_game = selected.is_some();
        let is_for_replay = self.usual_purpose == Purpose::Replay;
        let is_match = selected.is_some_and(Record::is_round);
        let (meaning, hint) = if is_match {
            ("open a match's report", "report")
        } else if is_for_replay {
            ("replay a game", "replay")
        } else {
            ("review a game", "review")
        };
        let mut keys = KeyTable::<Self>::new("Records");
        keys.on_confirm(meaning, |records, context| {
            records.open(records.usual_purpose, context)
        })
        .footer_if(has_game, hint);
        keys.on_each(Keys::LeftRight, "choose a mode", Self::step_category)
            .footer("mode");
        let other_list = if self.is_on_top_ten() {
            "all games"
        } else {
            "top ten"
        };
        keys.on('t', "your top ten, or all games", Self::toggle_top_ten)
            .footer_if(self.top_ten.best().is_some(), other_list);
        keys.on_cursor("choose a game", |records, pressed, _| {
            records.cursor = pressed.move_cursor(records.cursor, records.rows.len());
        });
        keys.on(Action::Review, "review it", |records, context| {
            records.open(Purpose::Review, context)
        })
        .footer_if(has_game && is_for_replay && !is_match, "review");
        keys.on(
            ReportScreen::KEY,
            "sum up all of these games",
            |records, context| records.report(0..records.rows.len(), context),
        )
        .footer_if(has_game, "summary");
        keys.on('r', "resume it", Self::resume)
            .footer_if(selected.is_some_and(Record::can_resume), "resume");
        keys.on(
            Self::RESTARTED_KEY,
            "show restarted games",
            Self::toggle_restarted,
        );
        keys.on(Code::Tab, "this mode's stats", Self::show_stats)
            .footer_if(has_game, "stats");
        keys.on('i', "import TETR.IO replays", Self::import)
            .footer_if(self.has_imports(), "import");
        keys
    }

    fn terms(&self) -> Vec<Term> {
        vec![Term::Finesse, Term::Combo, Term::Par]
    }

    /// A review or a game that was taken over changes what is stored.
    fn reveal(&mut self, context: &mut Context) {
        self.listing_task = Some(context.request(Request::List));
    }

    fn update(&mut self, context: &mut Context) {
        if let Some(listing) = Task::finish(&mut self.listing_task) {
            self.set_listing(listing, context);
        }
        match Task::finish(&mut self.opening) {
            Some(Ok(opened)) => self.show(opened, context),
            Some(Err(cause)) => context.notify(cause),
            None => {}
        }
        finish_resuming(&mut self.resuming, context);
    }
}
