//! The totals, bests and trends that `tetroid stats` and the stats screen both show.

mod by_match;
mod plot;
mod series;

use jiff::tz::TimeZone;

pub use plot::{Plot, bar_symbol};
pub use series::{Direction, Series, Trend};

use super::selection::MIN_REPRESENTATIVE_PIECES;
use super::statistic::{ACCURACY, FINESSE, KEYS, PPS, RESULT, Statistic, Unit};
use super::{Filter, Ladder, Listing, RankedBy, Record};
use crate::cancel::CancelToken;
use crate::coach::FinesseTotals;
use crate::formats::header::Category;
use crate::formats::recording::Recording;
use crate::formats::time::Timestamp;
use crate::game::{GameState, Mode, Side};
use crate::timing::{History, Totals};
use series::{Better, Sample};

/// Measuring finesse means replaying a game, so it is done only for this many of the latest games.
const MAX_JUDGED_GAMES: usize = 40;
/// A game's finesse is measured only up to this piece or this event, whichever comes first.
const MAX_JUDGED_PIECES: usize = 100;
const MAX_JUDGED_EVENTS: usize = 5_000;

/// What the player's own games of one category, or of all, add up to.
#[derive(Clone, Debug)]
pub struct Statistics {
    /// The number of games, including those that were restarted.
    pub games: u64,
    pub restarted: u64,
    pub totals: Totals,
    /// The best game of each category that has one.
    pub bests: Vec<Record>,
    /// The ladder and the daily streak don't depend on the category.
    pub ladder: Ladder,
    pub daily_streak: usize,
    /// Describes the games in the charts, if there are any. The totals and bests cover every game.
    pub charted_games: Option<String>,
    is_filtered: bool,
    /// One series for each statistic that has any values.
    pub series: Vec<Series>,
    /// A line for each game that could not be read whole.
    pub faults: Vec<String>,
    pub time_zone: TimeZone,
}

impl Statistics {
    /// `open` reads a game's events. It is called only for the few stats that a summary doesn't
    /// have.
    pub fn new(
        listing: &Listing,
        category: Option<Category>,
        filter: &Filter,
        today: Timestamp,
        open: &dyn Fn(&Record) -> Result<Recording, String>,
    ) -> Self {
        let mut faults = Vec::new();
        let mut open = |game: &Record| match open(game) {
            Ok(recording) => Some(recording),
            Err(fault) => {
                if !faults.contains(&fault) {
                    faults.push(fault);
                }
                None
            }
        };
        let is_wanted = |record: &&Record| category.is_none_or(|wanted| record.is_in(wanted));
        let games: Vec<_> = listing.own().rev().filter(is_wanted).collect();
        let mut totals = Totals::default();
        for game in &games {
            totals.add(own_totals(game, &mut open));
        }

        let selection = listing.select(&|record| is_wanted(&record), filter);
        let is_long_enough =
            |game: &&Record| game.summary.totals.pieces >= MIN_REPRESENTATIVE_PIECES;
        let charted: Vec<_> = selection.games().filter(is_long_enough).collect();
        let latest = &charted[charted.len().saturating_sub(MAX_JUDGED_GAMES)..];
        let judge = |&game| Some((game, opening_finesse(&open(game)?)?));
        let finesses: Vec<_> = latest.iter().filter_map(judge).collect();
        let finesse_series = |statistic, value: fn(FinesseTotals) -> Option<f64>| {
            let games = finesses.iter();
            let samples = games.filter_map(|&(game, finesse)| sample(game, value(finesse)));
            Series::new(statistic, samples.collect())
        };
        let record_series = |statistic, value: fn(&Record) -> Option<f64>| {
            let samples = charted.iter().filter_map(|game| sample(game, value(game)));
            Series::new(statistic, samples.collect())
        };
        let mut series = vec![
            record_series(PPS, |game| Some(game.summary.totals.pieces_per_second())),
            finesse_series(FINESSE, FinesseTotals::percent),
        ];
        series.extend(category.map(|category| results(&selection.games_and_fragments(), category)));
        series.push(record_series(ACCURACY, |game| {
            Some(game.notes.as_ref()?.accuracy)
        }));
        series.push(finesse_series(KEYS, FinesseTotals::keys_per_piece));
        match category {
            Some(Category::Mode(Mode::Versus)) => {
                series = [by_match::series(&selection, &mut open), series].concat()
            }
            None => series.extend(by_match::series(&selection, &mut open)),
            Some(_) => {}
        }
        series.retain(|series| !series.samples.is_empty());

        Self {
            games: games.len() as u64,
            restarted: games.iter().filter(|game| game.is_restarted()).count() as u64,
            totals,
            bests: listing.bests(today).filter(is_wanted).cloned().collect(),
            ladder: listing.ladder(),
            daily_streak: listing.daily_streak(today),
            charted_games: (!charted.is_empty()).then(|| selection.description()),
            is_filtered: *filter != Filter::default(),
            series,
            faults,
            time_zone: listing.time_zone.clone(),
        }
    }

    /// "3h 05m", or "5m 20s".
    pub fn time_played(&self) -> String {
        let seconds = self.totals.time / 1000;
        match seconds / 3600 {
            0 => format!("{}m {:02}s", seconds / 60, seconds % 60),
            hours => format!("{hours}h {:02}m", seconds / 60 % 60),
        }
    }

    /// What to say in place of charts, if there are none.
    pub fn why_no_charts(&self) -> String {
        if self.is_filtered {
            return "There are no charts, because no games match what you chose.".into();
        }
        format!("Charts start with your first game of {MIN_REPRESENTATIVE_PIECES} pieces or more.")
    }
}

/// Reads a game whole, or notes why it cannot be read.
type Open<'a> = dyn FnMut(&Record) -> Option<Recording> + 'a;

/// The totals of a game. If it was taken over from another, the part that it inherited is left out,
/// because the original game already counts that.
fn own_totals(game: &Record, open: &mut Open) -> Totals {
    let mut totals = game.summary.totals;
    let Some(setup) = game.header.game.setup() else {
        // Tumble stores its turns in `pieces`, and they must not be added to real pieces.
        return Totals {
            pieces: 0,
            ..totals
        };
    };
    if game.is_taken_over()
        && let Some(inherited) = open(game).map(|recording| recording.inherited(setup))
    {
        totals.time = totals.time.saturating_sub(inherited.time);
        totals.lines = totals.lines.saturating_sub(inherited.lines);
        totals.pieces = totals.pieces.saturating_sub(inherited.pieces);
    }
    totals
}

/// The finesse of the start of a game, which costs little however long the game is.
fn opening_finesse(recording: &Recording) -> Option<FinesseTotals> {
    let setup = recording.header.game.setup()?;
    let mut history = History::new(GameState::new(setup));
    for &event in recording.events[Side::Home as usize]
        .iter()
        .take(MAX_JUDGED_EVENTS)
    {
        if history.pieces() == MAX_JUDGED_PIECES {
            break;
        }
        history.push(event);
    }
    Some(FinesseTotals::from_game(&history, &CancelToken::new()))
}

fn sample(game: &Record, value: Option<f64>) -> Option<Sample> {
    Some(Sample {
        started: game.header.started,
        value: value?,
    })
}

/// The figures that a category's games are ranked by.
fn results(games: &[&Record], category: Category) -> Series {
    let (unit, better) = match RankedBy::for_category(category) {
        Some(RankedBy::Fastest) => (Unit::Seconds, Better::Lower),
        Some(RankedBy::Longest) => (Unit::Seconds, Better::Higher),
        Some(RankedBy::OverPar) => (Unit::Count, Better::Lower),
        Some(RankedBy::Score | RankedBy::Combo) | None => (Unit::Count, Better::Higher),
    };
    let per_unit = if unit == Unit::Seconds { 1000.0 } else { 1.0 };
    let result = |game: &Record| sample(game, Some(game.figure()? as f64 / per_unit));
    let in_category = games.iter().filter(|game| game.category() == category);
    let samples = in_category.copied().filter_map(result).collect();
    Series {
        better,
        ..Series::new(Statistic { unit, ..RESULT }, samples)
    }
}
