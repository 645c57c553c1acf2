//! The report of a match, or the summary of solo games. The coach's part fills in behind it.

mod sheet;

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

pub use sheet::Sheet;

use super::review::{Gallery, ReviewJob};
use super::{FilterScreen, ReviewScreen, RoundScreen, SharedFilter};
use crate::app::glossary::Term;
use crate::app::input::{Action, Code, Pressed};
use crate::app::{Component, Context, KeyTable, Keys};
use crate::records::{ChosenGames, Filter, FoundGames, Player, Request};
use crate::task::Task;

/// A place for the cursor. Each number is an index, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The figures at the top.
    Overview,
    Habit(usize),
    Game(usize),
    Omission(usize),
}

/// The screen that sums up one player's games, and opens their reviews.
pub struct ReportScreen {
    found: Option<Arc<FoundGames>>,
    pub players: Vec<Player>,
    /// An index of those.
    player: usize,
    /// Whether the player on show was taken only because no name here is known to be the user's.
    pub is_guess: bool,
    /// By that index. A sheet is kept, so that coming back to it costs no work.
    sheets: HashMap<usize, Sheet>,
    /// The filter that the sheets were made with.
    filter: Filter,
    edited_filter: SharedFilter,
    pub cursor: Stop,
    /// Whether every statistic is on show.
    pub shows_all_figures: bool,
    /// Why there is nothing to show.
    pub fault: Option<String>,
    /// The name to open on once the files have been read.
    first_name: Option<String>,
    finding: Option<Task<Result<FoundGames, String>>>,
    choosing: Option<Task<ChosenGames>>,
    /// The work waits while another screen is on show, which may need the pool itself.
    is_covered: bool,
}

impl ReportScreen {
    /// Opens a report from another screen.
    pub const KEY: char = 'o';
    /// Shows and hides the rest of the figures.
    pub const FIGURES_KEY: char = 'f';
    /// The words of a report, for help.
    pub const TERMS: [Term; 16] = [
        Term::Apm,
        Term::Pps,
        Term::Vs,
        Term::AttackPerPiece,
        Term::Digging,
        Term::Attack,
        Term::Garbage,
        Term::Cancel,
        Term::Spike,
        Term::BackToBack,
        Term::Efficiency,
        Term::Opener,
        Term::Midgame,
        Term::Rank,
        Term::Accuracy,
        Term::Turn,
    ];
    /// Goes to the next player.
    pub const PLAYER_KEY: Code = Code::Tab;

    /// Opens on the side with this name, or else on the player's own.
    pub fn new(
        found: FoundGames,
        name: Option<String>,
        filter: Filter,
        context: &mut Context,
    ) -> Self {
        let mut screen = Self::waiting(name, None);
        screen.edited_filter.replace(filter.clone());
        screen.filter = filter;
        screen.set_games(found, context);
        screen
    }

    /// The same, for files that have yet to be read.
    pub fn from_files(paths: Vec<PathBuf>, name: Option<String>, context: &mut Context) -> Self {
        let finding = context.request(|reply| Request::FindGames(paths, reply));
        Self::waiting(name, Some(finding))
    }

    fn waiting(name: Option<String>, finding: Option<Task<Result<FoundGames, String>>>) -> Self {
        Self {
            found: None,
            shows_all_figures: false,
            players: Vec::new(),
            player: 0,
            is_guess: false,
            sheets: HashMap::new(),
            filter: Filter::default(),
            edited_filter: SharedFilter::default(),
            cursor: Stop::Overview,
            fault: None,
            first_name: name,
            finding,
            choosing: None,
            is_covered: false,
        }
    }

    /// `None` until the games have been read and replayed.
    pub fn sheet(&self) -> Option<&Sheet> {
        self.sheets.get(&self.player)
    }

    fn set_games(&mut self, found: FoundGames, context: &mut Context) {
        match found.players() {
            Ok(players) => self.players = players,
            Err(cause) => return self.fault = Some(cause),
        }
        let wanted = Player::find(self.first_name.as_deref(), &self.players);
        self.found = Some(Arc::new(found));
        self.show(wanted.unwrap_or(0), context);
        self.is_guess = wanted.is_none() && self.players.len() > 1;
    }

    fn show(&mut self, player: usize, context: &mut Context) {
        self.pause();
        self.player = player;
        self.is_guess = false;
        self.cursor = Stop::Overview;
        self.choosing = None;
        if self.sheet().is_none()
            && let Some(found) = self.found.clone()
        {
            let (player, filter) = (self.players[player].clone(), self.filter.clone());
            self.choosing =
                Some(context.compute(move |cancel| found.choose(&player, &filter, cancel)));
        }
    }

    fn pause(&mut self) {
        if let Some(sheet) = self.sheets.get_mut(&self.player) {
            sheet.jobs.iter_mut().for_each(ReviewJob::pause);
        }
    }

    fn choose_games(&mut self, context: &mut Context) {
        if let Some(found) = &self.found {
            let games = found.games_of(&self.players[self.player]);
            let today = context.wall().local_date(&found.time_zone);
            context.push(FilterScreen::new(&self.edited_filter, games, today));
        }
    }

    /// Whether there are games to choose among, as there are not in a report of one match.
    fn has_choice_of_games(&self) -> bool {
        let is_everything =
            |chosen: &ChosenGames| chosen.is_one_match() && chosen.omissions.is_empty();
        self.sheet()
            .is_some_and(|sheet| !is_everything(&sheet.chosen))
    }

    fn next_player(&mut self, context: &mut Context) {
        match self.players.len() {
            0 => {}
            1 => context.notify("These games have only one player"),
            count => self.show((self.player + 1) % count, context),
        }
    }

    /// From the top of the page down.
    fn stops(&self) -> Vec<Stop> {
        let mut stops = vec![Stop::Overview];
        if let Some(sheet) = self.sheet() {
            stops.extend((0..sheet.habits().len()).map(Stop::Habit));
            stops.extend((0..sheet.chosen.games.len()).map(Stop::Game));
            stops.extend((0..sheet.chosen.omissions.len()).map(Stop::Omission));
        }
        stops
    }

    fn move_cursor(&mut self, pressed: Pressed, _: &mut Context) {
        let stops = self.stops();
        let here = stops.iter().position(|&stop| stop == self.cursor);
        self.cursor = stops[pressed.move_cursor(here.unwrap_or(0), stops.len())];
    }

    fn confirm(&mut self, context: &mut Context) {
        match self.cursor {
            Stop::Overview if self.stops().contains(&Stop::Game(0)) => self.cursor = Stop::Game(0),
            Stop::Game(game) if self.is_round(game) => self.open_round(game, context),
            stop => self.open(stop, context),
        }
    }

    fn is_round(&self, game: usize) -> bool {
        self.sheet()
            .is_some_and(|sheet| sheet.chosen.games[game].record.is_round())
    }

    fn open_round(&self, game: usize, context: &mut Context) {
        if let Some(sheet) = self.sheet() {
            context.push(RoundScreen::new(
                sheet.chosen.games[game].clone(),
                sheet.jobs[game].branch(),
            ));
        }
    }

    fn toggle_figures(&mut self, _: &mut Context) {
        self.shows_all_figures = !self.shows_all_figures;
        self.cursor = Stop::Overview;
    }

    fn open(&self, stop: Stop, context: &mut Context) {
        let review = match (stop, self.sheet(), self.gallery(stop)) {
            (_, _, Some(gallery)) => gallery.review(context),
            // It goes on from what the summary has found.
            (Stop::Game(game), Some(sheet), _) => {
                ReviewScreen::from_job(sheet.jobs[game].branch(), context)
            }
            _ => return,
        };
        context.push(review);
    }

    fn gallery(&self, stop: Stop) -> Option<Gallery> {
        let (Stop::Habit(index), Some(sheet)) = (stop, self.sheet()) else {
            return None;
        };
        Some(Gallery::new(sheet.habits().get(index)?, &sheet.jobs))
    }

    fn drill(&mut self, pressed: Pressed, context: &mut Context) {
        if let Some(gallery) = self.gallery(Stop::Habit(pressed.digit() - 1)) {
            gallery.drill(context);
        }
    }
}

impl Component for ReportScreen {
    fn keys(&self, _: &Context) -> KeyTable<Self> {
        let opened = match self.cursor {
            Stop::Game(game) if self.is_round(game) => "round",
            Stop::Game(_) => "review",
            Stop::Habit(_) => "see your cases",
            Stop::Overview | Stop::Omission(_) => "",
        };
        let has_habits = self.sheet().is_some_and(|sheet| !sheet.habits().is_empty());
        let mut keys = KeyTable::<Self>::new("Report");
        keys.on_confirm("open the row", Self::confirm)
            .footer(opened);
        keys.on(Action::Review, "review it", |screen, context| {
            screen.open(screen.cursor, context)
        })
        .when(matches!(self.cursor, Stop::Game(_) | Stop::Habit(_)));
        keys.on_cursor("choose a row", Self::move_cursor)
            .footer_if(self.sheet().is_some(), "move");
        let is_match = self.sheet().is_some_and(|sheet| sheet.report.is_some());
        keys.on(
            Self::FIGURES_KEY,
            "show or hide all stats",
            Self::toggle_figures,
        )
        .footer_if(is_match, "stats");
        keys.on(
            FilterScreen::KEY,
            "choose which games count",
            Self::choose_games,
        )
        .footer_if(self.has_choice_of_games(), "games");
        keys.on(
            Self::PLAYER_KEY,
            "switch to the next player",
            Self::next_player,
        )
        .footer_if(self.players.len() > 1, "other player");
        keys.on_each(Keys::Digits('1', '5'), "drill a habit", Self::drill)
            .footer_if(has_habits, "drill");
        keys
    }

    fn terms(&self) -> Vec<Term> {
        [&Self::TERMS[..], &[Term::TopOut]].concat()
    }

    fn update(&mut self, context: &mut Context) {
        match Task::finish(&mut self.finding) {
            Some(Ok(found)) => self.set_games(found, context),
            Some(Err(cause)) => self.fault = Some(cause),
            None => {}
        }
        if let Some(chosen) = Task::finish(&mut self.choosing) {
            self.sheets.insert(self.player, Sheet::new(chosen));
        }
        if let Some(sheet) = self.sheets.get_mut(&self.player)
            && !self.is_covered
        {
            sheet.update(context);
        }
    }

    fn cover(&mut self, _: &mut Context) {
        self.is_covered = true;
        self.pause();
    }

    fn reveal(&mut self, context: &mut Context) {
        self.is_covered = false;
        let filter = self.edited_filter.borrow().clone();
        if filter != self.filter {
            self.filter = filter;
            self.sheets.clear();
            self.show(self.player, context);
        }
        self.update(context);
    }
}
