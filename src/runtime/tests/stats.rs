//! The records and the stats.

use std::fs;

use tempfile::TempDir;

use super::*;
use crate::app::screens::{Records, Stats};
use crate::app::{BotKind, Size};
use crate::formats::header::{Category, Game, Header};
use crate::formats::notes::Notes;
use crate::formats::recording::Writer;
use crate::formats::summary::{Mark, Marks, Summary};
use crate::formats::time::Timestamp;
use crate::game::{Event, Side};
use crate::records::stats::{Direction, Plot, Statistics};
use crate::runtime::store::Archive;
use crate::timing::{KeyOrigin, TimedEvent, Totals};
use crate::versus::Level;

/// The time at which every script starts.
const TODAY: Timestamp = Timestamp(1_735_732_800_000);
const DAY: Millis = 24 * 3_600_000;
/// The number of drops in each stored game, which is too few to top out.
const DROPS: u64 = 5;

/// A game to store. Its summary need not agree with its events, which only finesse reads.
struct Stored {
    header: Header,
    summary: Summary,
    /// How many of the pieces are moved there and back before they are dropped.
    faults: u64,
}

impl Stored {
    fn new(game: Game, days_ago: u64) -> Self {
        let started = Timestamp(TODAY.0 - days_ago * DAY);
        Self {
            header: Header::new(started, game),
            summary: Summary {
                status: Status::Won,
                marks: Marks::default(),
                totals: Totals {
                    score: 5000,
                    time: 100_000,
                    lines: 40,
                    pieces: 100,
                    combo: 0,
                },
            },
            faults: 0,
        }
    }

    fn solo(mode: Mode, days_ago: u64) -> Self {
        Self::new(Game::Solo(Setup::new(mode, 1)), days_ago)
    }

    fn daily(days_ago: u64) -> Self {
        let seed = Timestamp(TODAY.0 - days_ago * DAY).day();
        Self::new(Game::Solo(Setup::new(Mode::Daily, seed)), days_ago)
    }

    fn round(level: u8) -> Self {
        let opponent = BotKind::BuiltIn(Level::new(level).unwrap()).stored_name();
        let setup = Setup::new(Mode::Versus, 1);
        Self::new(Game::Round { setup, opponent }, 50)
    }

    fn with_status(mut self, status: Status) -> Self {
        self.summary.status = status;
        self
    }

    fn restarted(mut self) -> Self {
        self.summary.marks = Marks::default().with(Mark::Restarted);
        self.with_status(Status::Playing)
    }

    fn to_bytes(&self) -> Vec<u8> {
        let mut writer = Writer::new(&self.header);
        for at in 0..DROPS {
            let events: &[_] = if at < self.faults {
                &[Event::Left, Event::Right, Event::Drop]
            } else {
                &[Event::Drop]
            };
            for &event in events {
                let origin = KeyOrigin::Press;
                writer.event(Side::Home, TimedEvent { at, event, origin });
            }
        }
        writer.summary(self.summary);
        writer.take()
    }
}

/// A data folder, whose files are numbered from 0.
struct Folder(TempDir);

impl Folder {
    fn with_games(games: impl IntoIterator<Item = Stored>) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("games")).unwrap();
        for (number, game) in games.into_iter().enumerate() {
            let path = folder.path().join(format!("games/{number}.tetroid"));
            fs::write(path, game.to_bytes()).unwrap();
        }
        Self(folder)
    }

    fn archive(&self) -> Archive {
        Archive::new(Some(self.0.path().into()))
    }

    fn statistics(&self, category: Option<Category>) -> Statistics {
        let archive = self.archive();
        archive.sum_up(
            &archive.list(),
            category,
            &crate::records::Filter::default(),
            TODAY,
        )
    }

    fn run<S: Into<Screen>>(&self, first: fn(&mut Context) -> S, script: &str) -> Frames {
        let first = |context: &mut Context, _: &mut Services| first(context);
        Frames::record(storing_in(self.0.path(), 1), first, script)
    }
}

/// A sprint a day, each faster than the last and with no more faults.
fn improving(games: u64) -> impl Iterator<Item = Stored> {
    (0..games).map(move |days_ago| {
        let mut game = Stored::solo(Mode::Sprint, days_ago);
        game.summary.totals.time = 60_000 + 2_000 * days_ago;
        game.faults = DROPS * days_ago / games;
        game
    })
}

#[test]
fn trends_need_no_review_and_know_which_way_is_better() {
    let statistics =
        Folder::with_games(improving(20)).statistics(Some(Category::Mode(Mode::Sprint)));
    let said = |index: usize| {
        let series = &statistics.series[index];
        format!("{}: {}", series.verdict(), series.evidence())
    };
    assert_eq!(said(0), "Getting better: last 10 games: 1.46 (was 1.13)");
    assert_eq!(said(1), "Getting better: last 10 games: 84% (was 36%)");
    assert_eq!(
        said(2),
        "Getting better: last 10 games: 1:09.0 (was 1:29.0)"
    );
    assert!(said(3).starts_with("Getting better"));
}

#[test]
fn a_trend_may_be_steady_or_declining_and_needs_six_games() {
    let direction = |latest_time, games| {
        let folder = Folder::with_games((0..games).map(|days_ago| {
            let mut game = Stored::solo(Mode::Sprint, days_ago);
            if days_ago < 3 {
                game.summary.totals.time = latest_time;
            }
            game
        }));
        Some(folder.statistics(None).series[0].trend()?.direction)
    };
    assert_eq!(direction(101_000, 6), Some(Direction::Steady));
    assert_eq!(direction(120_000, 6), Some(Direction::Declining));
    assert_eq!(direction(120_000, 5), None);
}

#[test]
fn only_the_latest_games_are_replayed_and_reviews_add_a_chart() {
    let folder = Folder::with_games(improving(45));
    let notes = Notes {
        pieces: 100,
        accuracy: 80.0,
        ..Notes::default()
    };
    folder.archive().save_notes("44.tetroid", notes).unwrap();
    let series = folder.statistics(None).series;
    let lengths: Vec<_> = series.iter().map(|series| series.samples.len()).collect();
    assert_eq!(lengths, [45, 40, 1, 40]);
    assert_eq!(series[1].samples[39].started, TODAY);
    assert_eq!(series[2].evidence(), "5 more games will show it");
}

#[test]
fn a_chart_keeps_to_its_width_with_any_number_of_games() {
    for games in [1, 2, 7, 30, 90] {
        let statistics = Folder::with_games(improving(games)).statistics(None);
        for series in &statistics.series {
            for width in 30..70 {
                let plot = Plot::new(series, width, 5, &statistics.time_zone).unwrap();
                assert_eq!(plot.dates.chars().count(), width, "{}", plot.dates);
                for row in &plot.rows {
                    assert_eq!(row.axis.chars().chain(row.bars.chars()).count(), width);
                }
            }
        }
    }
}

#[test]
fn the_streak_counts_finished_dailies_up_to_today_or_yesterday() {
    let streak = |games: Vec<Stored>| Folder::with_games(games).statistics(None).daily_streak;
    let on = |days: &[u64]| days.iter().copied().map(Stored::daily).collect();
    assert_eq!(streak(on(&[0, 0, 1, 2, 4])), 3);
    assert_eq!(streak(on(&[1, 2])), 2);
    assert_eq!(streak(on(&[2, 3])), 0);
    assert_eq!(streak(vec![Stored::daily(0).restarted()]), 0);
    // Its seed is not the day's.
    assert_eq!(streak(vec![Stored::solo(Mode::Daily, 0)]), 0);
}

#[test]
fn the_ladder_has_the_levels_beaten_and_goes_on_from_the_highest() {
    let ladder = |games: Vec<Stored>| Folder::with_games(games).statistics(None).ladder;
    assert_eq!(ladder(Vec::new()).next_level(), Level::WEAKEST);
    let lost = Stored::round(7).with_status(Status::Lost);
    let climbed = ladder(vec![
        Stored::round(4),
        Stored::round(1),
        Stored::round(4),
        lost,
    ]);
    assert_eq!(climbed.beaten_numbers(), [1, 4]);
    assert_eq!(Some(climbed.next_level()), Level::new(5));
    assert_eq!(
        ladder(vec![Stored::round(10)]).next_level(),
        Level::STRONGEST
    );
}

#[test]
fn restarted_runs_count_in_the_totals_but_are_listed_only_on_request() {
    let sprint = |days_ago| Stored::solo(Mode::Sprint, days_ago);
    let folder = Folder::with_games([sprint(2), sprint(1).restarted(), sprint(0).restarted()]);
    let statistics = folder.statistics(None);
    assert_eq!(statistics.totals.pieces, 300);
    assert_eq!(statistics.totals.time, 300_000);
    assert_eq!(statistics.series[0].samples.len(), 1);

    let hidden = folder.run(Records::new, "1");
    hidden
        .last()
        .shows("1 game")
        .shows("2 restarted: E shows")
        .lacks("40 lines in");
    let shown = folder.run(Records::new, "1 e");
    shown
        .last()
        .shows("3 games")
        .shows("40 lines in")
        .shows("›2024-12-30");
    folder
        .run(Records::new, "1 e home r 1")
        .last()
        .shows("NEXT");
}

#[test]
fn tab_in_the_records_opens_the_stats_of_their_mode() {
    let frames = Folder::with_games(improving(2)).run(Records::new, "1 tab 1");
    frames
        .last()
        .shows("STATS  ‹ sprint ›")
        .shows("4 more games will show it");
}

#[test]
fn with_no_games_the_stats_invite_one() {
    let frames = Folder::with_games([]).run(Stats::new, "1 tab right 1");
    frames.last().shows("No games yet");
}

#[test]
fn the_stats_look_as_they_should() {
    let others = [
        Stored::round(1),
        Stored::round(2),
        Stored::daily(0),
        Stored::solo(Mode::Marathon, 40),
        Stored::solo(Mode::Sprint, 3).restarted(),
        Stored::new(Game::Solo(Setup::dig(100, 1)), 41),
    ];
    let folder = Folder::with_games(improving(30).chain(others));
    let Size { width, height } = Size::MIN;
    let small = format!("@size={width}x{height}");
    let scripts = [
        "1".to_owned(),
        "1 right 1 right 1 tab".to_owned(),
        format!("{small} 1"),
        format!("{small} 1 tab"),
        format!("{small} 1 up"),
    ];
    let texts = scripts.map(|script| folder.run(Stats::new, &script).last().text.clone());
    insta::assert_snapshot!("stats_pages", texts.join("\n"));
}

#[test]
fn the_pieces_that_a_game_inherited_are_counted_once() {
    let folder = Folder::with_games([]);
    let game = setup(Mode::Marathon, "", "OOOOOOOOOOOO");
    let script =
        "space 100 space 100 space 100 m >records enter 1 enter 1 end t p space 100 space esc";
    Frames::game(storing_in(folder.0.path(), 1), game, script);
    let statistics = folder.statistics(None);
    assert_eq!((statistics.games, statistics.totals.pieces), (2, 5));
}
