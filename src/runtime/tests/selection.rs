//! Which games count in reports, stats and training, and what is said of the others.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use jiff::civil::date;
use zip::write::{SimpleFileOptions, ZipWriter};

use super::replays::*;
use super::*;
use crate::app::screens::{Records, Stats, TrainingScreen};
use crate::cancel::CancelToken;
use crate::coach::drill::Kind;
use crate::formats::header::{Game, Header};
use crate::formats::profile::{Profile, ProfileChange};
use crate::formats::recording::Writer;
use crate::formats::summary::{Mark, Marks, Summary};
use crate::formats::time::{LocalDay, Timestamp};
use crate::formats::training::{Card, Source, Training, Try};
use crate::game::GameState;
use crate::import::sample;
use crate::records::{Filter, MAX_STUDIED_PIECES, ReportGames, Scope};
use crate::runtime::store::{GameFiles, profile_file};

fn on_day(day: u32) -> String {
    format!("2026-05-{day:02}T12:00:00Z")
}

fn time(text: &str) -> Timestamp {
    Timestamp::from_rfc3339(text).unwrap()
}

/// Ada's league matches against bo on 9 May and cy on 10 May, and a room match on 11 May.
fn mixed_matches() -> Vec<serde_json::Value> {
    let mut against_cy = renamed(league_match(1, &on_day(10)), "bo", "cy");
    for seat in seats(&mut against_cy).filter(|seat| seat["username"] == "cy") {
        seat["id"] = "account of cy".into();
    }
    vec![
        league_match(0, &on_day(9)),
        against_cy,
        room_match(2, &on_day(11)),
    ]
}

/// Stores a sprint that was played here, with only a summary.
fn store_sprint(home: &Home, started: Timestamp, pieces: u32, marks: Marks) {
    let setup = Setup::new(Mode::Sprint, started.0);
    let mut summary = Summary::from_state(&GameState::new(&setup), 1_000, marks);
    summary.totals.pieces = pieces;
    let mut writer = Writer::new(&Header::new(started, Game::Solo(setup)));
    writer.summary(summary);
    fs::create_dir_all(home.path().join("games")).unwrap();
    fs::write(
        home.path().join(format!("games/{}.tetroid", started.0)),
        writer.take(),
    )
    .unwrap();
}

fn selected(home: &Home, filter: Filter) -> String {
    let mut listing = home.archive.list();
    listing.time_zone = jiff::tz::TimeZone::UTC;
    listing.select(&|_| true, &filter).latest().description()
}

fn report_of(home: &Home, path: PathBuf) -> ReportGames {
    let (filter, cancel) = (Filter::default(), CancelToken::new());
    let files = GameFiles::find(&[path], &filter, &cancel);
    let mut found = files.read(&home.archive, &cancel, || {}).unwrap();
    found.time_zone = jiff::tz::TimeZone::UTC;
    found.choose(&found.players().unwrap()[0], &filter, &cancel)
}

fn write_zip(path: &Path, files: impl IntoIterator<Item = (String, String)>) {
    let mut zip = ZipWriter::new(fs::File::create(path).unwrap());
    let stored = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for (name, text) in files {
        zip.start_file(name, stored).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap();
}

#[test]
fn league_matches_count_unless_a_filter_says_otherwise() {
    let home = Home::with_name("ada");
    home.import(&mixed_matches());
    let filter = Filter::default;
    let of_kind = |scope| Filter {
        scope: Some(scope),
        ..filter()
    };
    let since = |day| Filter {
        since: Some(date(2026, 5, day)),
        ..filter()
    };
    for (filter, expected) in [
        (filter(), "2 league matches, 9 to 10 May 2026"),
        (
            of_kind(Scope::All),
            "2 league matches and 1 room match, 9 to 11 May 2026",
        ),
        (of_kind(Scope::Room), "1 room match, 11 May 2026"),
        (of_kind(Scope::Bot), "no games"),
        (since(10), "1 league match, 10 May 2026"),
        (since(11), "1 room match, 11 May 2026"),
        (
            Filter {
                opponent: Some("CY".into()),
                ..filter()
            },
            "1 league match against CY, 10 May 2026",
        ),
    ] {
        assert_eq!(selected(&home, filter), expected);
    }
}

#[test]
fn restarts_and_an_imported_sprint_do_not_push_real_games_out() {
    let home = Home::with_name("ada");
    let start = time(&on_day(1)).0;
    for game in 0..3 {
        store_sprint(&home, Timestamp(start + game), 100, Marks::default());
    }
    for restart in 0..120 {
        let (pieces, marks) = [
            (1, Marks::default()),
            (15, Marks::default().with(Mark::Restarted)),
        ][restart % 2];
        store_sprint(&home, Timestamp(start + 10 + restart as u64), pieces, marks);
    }
    assert_eq!(
        selected(&home, Filter::default()),
        "3 solo games, 1 May 2026"
    );
    home.import(&[serde_json::from_str(&sample::sprint()).unwrap()]);
    assert_eq!(
        selected(&home, Filter::default()),
        "4 solo games, 14 March to 1 May 2026"
    );
}

#[test]
fn a_report_of_too_many_replays_takes_the_latest_matches_and_keeps_each_whole() {
    let home = Home::with_name("ada");
    let template = league_match(0, &on_day(1));
    let path = home.path().join("season.zip");
    // The old ones are only different enough to be different matches, and never get played through.
    let old = (0..300).map(|number| {
        let seat = serde_json::json!({ "username": "ada", "replay": { "events": [], "options": { "seed": number } } });
        let mut replay = template.clone();
        replay["replay"]["rounds"] = serde_json::json!([[seat]]);
        replay
    });
    let replays = old.chain([league_match(1, &on_day(20))]).enumerate();
    write_zip(
        &path,
        replays.map(|(number, replay)| (format!("{number:03}.ttrm"), replay.to_string())),
    );
    let report = report_of(&home, path);
    assert_eq!(report.description, "1 league match, 20 May 2026");
    assert!(
        report
            .omissions
            .iter()
            .any(|text| text.starts_with("1 more replay,"))
    );
}

#[test]
fn zips_that_cannot_be_used_are_named_and_other_files_are_not() {
    let home = Home::with_name("ada");
    let folder = home.download(&mixed_matches());
    let file = |name: &str| (name.to_owned(), "{}".to_owned());
    fs::write(folder.join("broken.zip"), b"PK\x03\x04 and no more").unwrap();
    fs::write(folder.join("._0.ttrm"), b"\x00\x05\x16\x07").unwrap();
    write_zip(&folder.join("nested.zip"), [file("inner.zip")]);
    write_zip(
        &folder.join("large.zip"),
        (0..2_001).map(|number| file(&format!("{number}.ttrm"))),
    );
    write_zip(
        &folder.join("photos.zip"),
        (0..2_001).map(|number| file(&format!("{number}.png"))),
    );

    let left_out = report_of(&home, folder.clone()).omissions;
    assert_eq!(left_out.len(), 4, "{left_out:?}");
    for (text, expected) in
        left_out
            .iter()
            .zip(["1 room match", "broken.zip", "large.zip", "inner.zip"])
    {
        assert!(text.contains(expected), "{text}");
    }
    let import = home.import_path(folder);
    assert_eq!(
        import.files.iter().filter(|file| file.has_failed()).count(),
        3
    );
}

#[test]
fn a_zip_whose_names_are_not_utf_8_is_read() {
    let home = Home::with_name("ada");
    let path = home.path().join("a.zip");
    write_zip(
        &path,
        [("@@.ttrm".into(), league_match(0, &on_day(1)).to_string())],
    );
    // In Shift-JIS, this character ends with the byte of a backslash.
    let mut bytes = fs::read(&path).unwrap();
    while let Some(place) = bytes.windows(7).position(|name| name == b"@@.ttrm") {
        bytes[place..place + 2].copy_from_slice(b"\x95\x5c");
    }
    fs::write(&path, bytes).unwrap();
    assert_eq!(home.import_path(path).summary(), "4 games imported");
}

#[test]
fn a_replay_that_gives_no_game_is_a_failure() {
    let mut replay = league_match(0, &on_day(1));
    for seat in seats(&mut replay) {
        seat["replay"]["results"]["stats"]["lines"] = 999.into();
    }
    assert!(Home::with_name("ada").import(&[replay]).files[0].has_failed());
}

#[test]
fn the_filter_can_be_changed_on_the_report_and_on_the_stats() {
    let home = Home::with_name("ada");
    home.import(&mixed_matches());
    let records = |context: &mut Context, _: &mut Services| Records::new(context);
    let report = |script| Frames::record(storing_in(home.path(), 1), records, script);
    report("1 o 1 g down 'c enter 1")
        .last()
        .shows("ada 1-1 cy")
        .shows("1 league match against cy");
    report("1 o 1 g right right right enter 1")
        .last()
        .shows("No games match what you chose");

    let stats = |context: &mut Context, _: &mut Services| Stats::new(context);
    let frames = Frames::record(
        storing_in(home.path(), 1),
        stats,
        "1 100 g right right enter 1",
    );
    frames.at(100).shows("Charts of 2 league matches");
    frames.last().shows("Charts of 1 room match");
}

#[test]
fn progress_counts_only_games_between_the_start_of_training_and_now() {
    let home = Home::with_name("ada");
    let days = [1, 2, 3, 4, 11, 12, 13]
        .map(on_day)
        .into_iter()
        .chain(["2099-01-01T12:00:00Z".into()]);
    home.import(
        &(0..)
            .zip(days)
            .map(|(number, day)| league_match(number, &day))
            .collect::<Vec<_>>(),
    );
    let mut profile = Profile::default();
    // Release 1.2 stored this name.
    let skill = "pace";
    // An older release took the start of training from the replay with the wrong date.
    for since in [
        time("2099-01-01T12:00:00Z"),
        time(&on_day(10)),
        time(&on_day(20)),
    ] {
        profile.apply(ProfileChange::Focused { skill, since });
    }
    let assessment = home.archive.assess(
        &profile.training,
        time(&on_day(20)),
        &CancelToken::new(),
        &|_| {},
    );
    assert!(assessment.changes[0].text.contains("in the 6 games since"));
}

#[test]
fn training_keeps_its_due_exercises_when_their_games_cannot_be_read() {
    for games_folder_is_a_file in [false, true] {
        let home = Home::with_name("ada");
        let source = Source::Game {
            file: "moved.tetroid".into(),
            piece: 3,
        };
        let miss = Try {
            card: Card {
                drill: Kind::Stacking,
                source,
            },
            day: LocalDay(0),
            is_right: false,
        };
        home.archive
            .save_profile(ProfileChange::Tried(miss))
            .unwrap();
        if games_folder_is_a_file {
            fs::write(home.path().join("games"), "").unwrap();
        }
        let train = |context: &mut Context, _: &mut Services| TrainingScreen::new(context);
        let frames = Frames::record(
            storing_in(home.path(), 1),
            train,
            "@sleep=200000000 1 >·_positions enter 1",
        );
        let profile = profile_file::load(&home.archive.profile_path().unwrap()).unwrap();
        assert_eq!(profile.training.cards().count(), 1);
        frames.last().shows("Skipped an exercise for now");
    }
}

#[test]
fn training_reads_only_the_latest_games_but_finds_matches_behind_them() {
    let home = Home::with_name("ada");
    home.import(&mixed_matches());
    for index in 0..250 {
        let started = Timestamp(3_000_000_000_000 + index);
        store_sprint(&home, started, 100, Marks::default());
    }
    fs::write(home.path().join("games/1.tetroid"), "damaged").unwrap();
    assert!(home.archive.list().first_fault().is_some());
    let (training, now) = (Training::default(), time(&on_day(20)));
    let assessment = (home.archive).assess(&training, now, &CancelToken::new(), &|_| {});
    assert_eq!(assessment.fault, None);
    assert!(assessment.games.unwrap().starts_with("2 league matches"));
}

#[test]
fn training_reviews_only_the_end_of_a_long_game_and_only_once() {
    let home = Home::with_name("ada");
    let round_of_pieces = "shift+left space 50 shift+right space 50 up space 50 ";
    let zen = fresh(
        home.path(),
        1,
        Mode::Zen,
        &format!("4000 {}", round_of_pieces.repeat(400)),
    );
    let skipped = (zen.last().pieces() - MAX_STUDIED_PIECES) as usize;
    assert!(skipped > 100);
    let reports = AtomicUsize::new(0);
    let assessment = || {
        let count = |_| _ = reports.fetch_add(1, Ordering::Relaxed);
        let (training, now) = (Training::default(), time(&on_day(20)));
        (home.archive).assess(&training, now, &CancelToken::new(), &count)
    };
    let habits = assessment().summary.habits;
    let mut cases = habits.iter().flat_map(|count| &count.cases).peekable();
    assert!(cases.peek().is_some() && cases.all(|case| case.piece >= skipped));
    assert!(reports.swap(0, Ordering::Relaxed) > 0);
    assert_eq!(assessment().summary.habits[0].cases, habits[0].cases);
    assert_eq!(reports.into_inner(), 0);
}
