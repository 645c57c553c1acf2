//! The totals, bests and trends that `tetroid stats` and the stats screen both show.

mod plot;
mod series;

use jiff::tz::TimeZone;

pub use plot::{Plot, bar_symbol};
pub use series::{Direction, Series, Trend};

use super::{Ladder, Listing, Record};
use crate::cancel::CancelToken;
use crate::coach::FinesseTotals;
use crate::formats::header::Category;
use crate::formats::recording::Recording;
use crate::formats::summary::Mark;
use crate::formats::time::Timestamp;
use crate::game::{GameState, Ranking, Side};
use crate::timing::{History, Totals};
use series::{Better, Metric, Sample, Unit};

/// A shorter game says nothing about how well its player plays.
const MIN_CHARTED_PIECES: u32 = 10;
/// Finesse needs a replay, so it is judged only in so many of the latest games.
const MAX_JUDGED_GAMES: usize = 40;
/// It is judged only up to this piece or this event, whichever comes first.
const MAX_JUDGED_PIECES: usize = 100;
const MAX_JUDGED_EVENTS: usize = 5_000;

/// What the player's own games of one category, or of all, add up to.
#[derive(Clone, Debug)]
pub struct Statistics {
    /// Restarted ones included.
    pub games: u64,
    pub restarted: u64,
    pub totals: Totals,
    /// The best game of each category that has one.
    pub bests: Vec<Record>,
    /// This and the streak are the same whatever the category.
    pub ladder: Ladder,
    pub daily_streak: usize,
    /// One for each metric that some game has a value of.
    pub series: Vec<Series>,
    /// A line for each game whose finesse could not be judged, since its file is damaged.
    pub faults: Vec<String>,
    pub time_zone: TimeZone,
}

impl Statistics {
    /// `judge` is given a few games, and gives [`opening_finesse`] for each, in order.
    pub fn of(
        listing: &Listing,
        category: Option<Category>,
        today: Timestamp,
        judge: impl FnOnce(&[&Record]) -> Vec<Result<FinesseTotals, String>>,
    ) -> Self {
        let is_wanted = |record: &&Record| category.is_none_or(|wanted| record.is_in(wanted));
        let oldest_first: Vec<_> = listing.own().rev().filter(is_wanted).collect();
        let mut totals = Totals::default();
        for record in &oldest_first {
            let mut played = record.summary.totals;
            if record.category() == Category::Tumble {
                // Those are turns.
                played.pieces = 0;
            }
            totals.add(played);
        }
        let games = oldest_first.len() as u64;
        let restarted = oldest_first
            .iter()
            .filter(|game| game.is_restarted())
            .count() as u64;
        let bests = listing.bests(today).filter(is_wanted).cloned().collect();

        let charted: Vec<_> = oldest_first
            .into_iter()
            .filter(|game| is_charted(game))
            .collect();
        let judged = &charted[charted.len().saturating_sub(MAX_JUDGED_GAMES)..];
        let finesses = judge(judged);
        let from_finesses = |value: fn(FinesseTotals) -> Option<f64>| {
            let sample = |(game, finesse): (&&Record, &Result<FinesseTotals, String>)| {
                sample(game, value(*finesse.as_ref().ok()?))
            };
            judged.iter().zip(&finesses).filter_map(sample).collect()
        };
        let from_records = |value: fn(&Record) -> Option<f64>| {
            charted
                .iter()
                .filter_map(|game| sample(game, value(game)))
                .collect()
        };

        let mut series = vec![
            Series {
                metric: Metric::Speed,
                unit: Unit::Rate,
                better: Better::Higher,
                samples: from_records(|game| Some(game.summary.totals.pieces_per_second())),
            },
            Series {
                metric: Metric::Finesse,
                unit: Unit::Percent,
                better: Better::Higher,
                samples: from_finesses(FinesseTotals::percent),
            },
        ];
        series.extend(category.map(|category| results(listing, category)));
        series.push(Series {
            metric: Metric::Accuracy,
            unit: Unit::Percent,
            better: Better::Higher,
            samples: from_records(|game| Some(game.notes.as_ref()?.accuracy)),
        });
        series.push(Series {
            metric: Metric::Keys,
            unit: Unit::Rate,
            better: Better::Lower,
            samples: from_finesses(FinesseTotals::keys_per_piece),
        });
        series.retain(|series| !series.samples.is_empty());

        Self {
            games,
            restarted,
            totals,
            bests,
            ladder: listing.ladder(),
            daily_streak: listing.daily_streak(today),
            series,
            faults: finesses.into_iter().filter_map(Result::err).collect(),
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
    pub fn why_no_charts() -> String {
        format!("Charts start with your first game of {MIN_CHARTED_PIECES} pieces or more.")
    }
}

/// The finesse of the start of a game, which costs little however long the game is.
pub fn opening_finesse(recording: &Recording, cancel: &CancelToken) -> FinesseTotals {
    let Some(setup) = recording.header.game.setup() else {
        return FinesseTotals::default();
    };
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
    FinesseTotals::of(&history, cancel)
}

/// Whether a game shows how its player plays. One that was taken over is partly another game.
fn is_charted(game: &Record) -> bool {
    game.category() != Category::Tumble
        && game.summary.totals.pieces >= MIN_CHARTED_PIECES
        && !game.is_restarted()
        && !game.summary.marks.has(Mark::TakenOver)
}

fn sample(game: &Record, value: Option<f64>) -> Option<Sample> {
    Some(Sample {
        started: game.header.started,
        value: value?,
    })
}

/// The figures that a category's games are ranked by.
fn results(listing: &Listing, category: Category) -> Series {
    let setup = listing
        .of(category)
        .find_map(|game| game.header.game.setup());
    let (unit, better) = match setup.map(|setup| setup.mode.traits().ranking) {
        Some(Ranking::Fastest) => (Unit::Seconds, Better::Lower),
        Some(Ranking::Longest) => (Unit::Seconds, Better::Higher),
        Some(Ranking::Score | Ranking::Combo | Ranking::None) => (Unit::Count, Better::Higher),
        // Tumble counts the turns over par.
        None => (Unit::Count, Better::Lower),
    };
    let per_unit = if unit == Unit::Seconds { 1000.0 } else { 1.0 };
    let result = |game: &Record| sample(game, Some(game.figure()? as f64 / per_unit));
    Series {
        metric: Metric::Result,
        unit,
        better,
        samples: listing.of(category).rev().filter_map(result).collect(),
    }
}
