//! The report of a match, or the summary of solo games. The stats show at once, and the coach's
//! advice follows when the reviews are done.

mod player_report;

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

pub use player_report::PlayerReport;

use super::review::{Gallery, ReviewJob};
use super::{FilterScreen, ReviewScreen, RoundScreen, SharedFilter};
use crate::app::glossary::Term;
use crate::app::input::{Action, Code, Pressed};
use crate::app::{Component, Context, KeyTable, Keys};
use crate::records::{Filter, FoundGames, Player, ReportGames, Request};
use crate::task::Task;

/// A row that the cursor can stop on. Each number is an index, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CursorStop {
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
    /// The index in `players` of the one whose report is shown.
    player: usize,
    /// Whether the player who is shown is only a guess, because no name is known to be the user's.
    pub is_guess: bool,
    /// The reports so far, by the index of their player. They are kept, so that switching back is
    /// free.
    reports: HashMap<usize, PlayerReport>,
    /// The filter that the reports were made with.
    filter: Filter,
    edited_filter: SharedFilter,
    pub cursor: CursorStop,
    /// Whether every statistic is on show.
    pub shows_all_figures: bool,
    /// Why there is nothing to show.
    pub fault: Option<String>,
    /// The name to open on once the files have been read.
    first_name: Option<String>,
    finding: Option<Task<Result<FoundGames, String>>>,
    choosing: Option<Task<ReportGames>>,
    /// Reviewing pauses while another screen is on top, since that may need the thread pool itself.
    is_covered: bool,
}

impl ReportScreen {
    /// The key that opens a report from another screen.
    pub const KEY: char = 'o';
    /// The key that shows and hides the rest of the stats.
    pub const FIGURES_KEY: char = 'f';
    /// The terms that help explains for a report.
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
    /// The key that switches to the next player.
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

    /// Like [`Self::new`], but for files that have yet to be read.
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
            reports: HashMap::new(),
            filter: Filter::default(),
            edited_filter: SharedFilter::default(),
            cursor: CursorStop::Overview,
            fault: None,
            first_name: name,
            finding,
            choosing: None,
            is_covered: false,
        }
    }

    /// `None` until the games have been read and replayed.
    pub fn report(&self) -> Option<&PlayerReport> {
        self.reports.get(&self.player)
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
        self.cursor = CursorStop::Overview;
        self.choosing = None;
        if self.report().is_none()
            && let Some(found) = self.found.clone()
        {
            let (player, filter) = (self.players[player].clone(), self.filter.clone());
            self.choosing =
                Some(context.compute(move |cancel| found.choose(&player, &filter, cancel)));
        }
    }

    fn pause(&mut self) {
        if let Some(report) = self.reports.get_mut(&self.player) {
            report.jobs.iter_mut().for_each(ReviewJob::pause);
        }
    }

    fn choose_games(&mut self, context: &mut Context) {
        if let Some(found) = &self.found {
            let games = found.games_of(&self.players[self.player]);
            let today = context.wall().local_date(&found.time_zone);
            context.push(FilterScreen::new(&self.edited_filter, games, today));
        }
    }

    /// Whether a filter would be of any use. It isn't in the report of a single match.
    fn has_choice_of_games(&self) -> bool {
        let is_everything =
            |chosen: &ReportGames| chosen.is_one_match() && chosen.omissions.is_empty();
        self.report()
            .is_some_and(|report| !is_everything(&report.chosen))
    }

    fn next_player(&mut self, context: &mut Context) {
        match self.players.len() {
            0 => {}
            1 => context.notify("These games have only one player"),
            count => self.show((self.player + 1) % count, context),
        }
    }

    /// Every row that the cursor can stop on, from the top of the page down.
    fn stops(&self) -> Vec<CursorStop> {
        let mut stops = vec![CursorStop::Overview];
        if let Some(report) = self.report() {
            stops.extend((0..report.habits().len()).map(CursorStop::Habit));
            stops.extend((0..report.chosen.games.len()).map(CursorStop::Game));
            stops.extend((0..report.chosen.omissions.len()).map(CursorStop::Omission));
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
            CursorStop::Overview if self.stops().contains(&CursorStop::Game(0)) => {
                self.cursor = CursorStop::Game(0)
            }
            CursorStop::Game(game) if self.is_round(game) => self.open_round(game, context),
            stop => self.open(stop, context),
        }
    }

    fn is_round(&self, game: usize) -> bool {
        self.report()
            .is_some_and(|report| report.chosen.games[game].record.is_round())
    }

    fn open_round(&self, game: usize, context: &mut Context) {
        if let Some(report) = self.report() {
            context.push(RoundScreen::new(
                report.chosen.games[game].clone(),
                report.jobs[game].fork(),
            ));
        }
    }

    fn toggle_figures(&mut self, _: &mut Context) {
        self.shows_all_figures = !self.shows_all_figures;
        self.cursor = CursorStop::Overview;
    }

    fn open(&self, stop: CursorStop, context: &mut Context) {
        let review = match (stop, self.report(), self.gallery(stop)) {
            (_, _, Some(gallery)) => gallery.review(context),
            // The review reuses the pieces that the report has already judged.
            (CursorStop::Game(game), Some(report), _) => {
                ReviewScreen::from_job(report.jobs[game].fork(), context)
            }
            _ => return,
        };
        context.push(review);
    }

    fn gallery(&self, stop: CursorStop) -> Option<Gallery> {
        let (CursorStop::Habit(index), Some(report)) = (stop, self.report()) else {
            return None;
        };
        Some(Gallery::new(report.habits().get(index)?, &report.jobs))
    }

    fn drill(&mut self, pressed: Pressed, context: &mut Context) {
        if let Some(gallery) = self.gallery(CursorStop::Habit(pressed.digit() - 1)) {
            gallery.drill(context);
        }
    }
}

impl Component for ReportScreen {
    fn keys(&self, _: &Context) -> KeyTable<Self> {
        let opened = match self.cursor {
            CursorStop::Game(game) if self.is_round(game) => "round",
            CursorStop::Game(_) => "review",
            CursorStop::Habit(_) => "see your cases",
            CursorStop::Overview | CursorStop::Omission(_) => "",
        };
        let has_habits = self
            .report()
            .is_some_and(|report| !report.habits().is_empty());
        let mut keys = KeyTable::<Self>::new("Report");
        keys.on_confirm("open the row", Self::confirm)
            .footer(opened);
        keys.on(Action::Review, "review it", |screen, context| {
            screen.open(screen.cursor, context)
        })
        .when(matches!(
            self.cursor,
            CursorStop::Game(_) | CursorStop::Habit(_)
        ));
        keys.on_cursor("choose a row", Self::move_cursor)
            .footer_if(self.report().is_some(), "move");
        let is_match = self
            .report()
            .is_some_and(|report| report.match_report.is_some());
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
            self.reports.insert(self.player, PlayerReport::new(chosen));
        }
        if let Some(report) = self.reports.get_mut(&self.player)
            && !self.is_covered
        {
            report.update(context);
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
            self.reports.clear();
            self.show(self.player, context);
        }
        self.update(context);
    }
}
