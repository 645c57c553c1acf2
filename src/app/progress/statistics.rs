//! The totals, bests and trends that `tetroid stats` and the stats screen both show.

use jiff::tz::TimeZone;

use super::Ladder;
use super::series::Metric;
use super::series::{Better, Sample, Series, Unit};
use crate::app::records::{Listing, Record};
use crate::cancel::CancelToken;
use crate::coach::report::GameReport;
use crate::formats::header::Category;
use crate::formats::recording::Recording;
use crate::formats::summary::Mark;
use crate::formats::time::Timestamp;
use crate::game::{GameState, Millis, Ranking, Side};
use crate::names::Named;
use crate::timing::History;

/// A shorter game says nothing about how well its player plays.
const MIN_CHARTED_PIECES: u32 = 10;
/// Finesse needs a replay, so it is judged only in so many of the latest games.
const MAX_JUDGED_GAMES: usize = 40;
/// It is judged only up to this piece or this event, whichever comes first.
const MAX_JUDGED_PIECES: usize = 100;
const MAX_JUDGED_EVENTS: usize = 5_000;

/// Sums over stored games, restarted ones included.
#[derive(Clone, Copy, Debug, Default)]
pub struct Totals {
    pub games: u64,
    /// How many of the games were restarted.
    pub restarted: u64,
    pub time: Millis,
    pub pieces: u64,
    pub lines: u64,
}

impl Totals {
    fn add(&mut self, record: &Record) {
        self.games += 1;
        self.restarted += u64::from(record.is_restarted());
        self.time += record.summary.time;
        self.lines += u64::from(record.summary.lines);
        // Tumble's summary has turns in place of pieces.
        if record.category() != Category::Tumble {
            self.pieces += u64::from(record.summary.pieces);
        }
    }

    /// "3h 05m", or "5m 20s".
    pub fn time_played(&self) -> String {
        let seconds = self.time / 1000;
        match seconds / 3600 {
            0 => format!("{}m {:02}s", seconds / 60, seconds % 60),
            hours => format!("{hours}h {:02}m", seconds / 60 % 60),
        }
    }
}

/// What the player's own games of one category, or of all, add up to.
#[derive(Clone, Debug)]
pub struct Statistics {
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
    /// `judge` is given a few games, and gives [`opening_report`] for each, in order.
    pub fn of(
        listing: &Listing,
        category: Option<Category>,
        today: Timestamp,
        judge: impl FnOnce(&[&Record]) -> Vec<Result<GameReport, String>>,
    ) -> Self {
        let is_wanted = |record: &&Record| category.is_none_or(|wanted| record.is_in(wanted));
        let oldest_first: Vec<_> = listing.own().rev().filter(is_wanted).collect();
        let mut totals = Totals::default();
        for record in &oldest_first {
            totals.add(record);
        }
        let bests = listing.bests(today).filter(is_wanted).cloned().collect();

        let charted: Vec<_> = oldest_first
            .into_iter()
            .filter(|game| is_charted(game))
            .collect();
        let judged = &charted[charted.len().saturating_sub(MAX_JUDGED_GAMES)..];
        let reports = judge(judged);
        let from_reports = |value: fn(&GameReport) -> Option<f64>| {
            let sample = |(game, report): (&&Record, &Result<GameReport, String>)| {
                sample(game, value(report.as_ref().ok()?))
            };
            judged.iter().zip(&reports).filter_map(sample).collect()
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
                samples: from_records(|game| Some(game.summary.pieces_per_second())),
            },
            Series {
                metric: Metric::Finesse,
                unit: Unit::Percent,
                better: Better::Higher,
                samples: from_reports(GameReport::finesse),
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
            samples: from_reports(GameReport::keys_per_piece),
        });
        series.retain(|series| !series.samples.is_empty());

        Self {
            totals,
            bests,
            ladder: listing.ladder(),
            daily_streak: listing.daily_streak(today),
            series,
            faults: reports.into_iter().filter_map(Result::err).collect(),
            time_zone: listing.time_zone.clone(),
        }
    }

    /// What to say in place of charts, if there are none.
    pub fn why_no_charts() -> String {
        format!("Charts start with your first game of {MIN_CHARTED_PIECES} pieces or more.")
    }
}

/// The report on the start of a game, which costs little however long the game is.
pub fn opening_report(recording: &Recording, cancel: &CancelToken) -> GameReport {
    let Some(setup) = recording.header.game.setup() else {
        return GameReport::default();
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
    GameReport::of(&history, cancel)
}

/// Whether a game shows how its player plays. One that was taken over is partly another game.
fn is_charted(game: &Record) -> bool {
    game.category() != Category::Tumble
        && game.summary.pieces >= MIN_CHARTED_PIECES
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

impl Listing {
    /// The best game of each category that has one.
    pub fn bests(&self, today: Timestamp) -> impl Iterator<Item = &Record> {
        Category::ALL
            .iter()
            .filter_map(move |&category| self.best(category, today))
    }
}
