//! A game that reaches a limit of its file ends, says why, and can still be read.

use std::{fs, iter};

use tempfile::{TempDir, tempdir};

use super::*;
use crate::formats::header::{Game, Header};
use crate::formats::recording::limit::FULL_BYTES;
use crate::formats::recording::{Recording, Writer};
use crate::formats::summary::{MAX_GAME_TIME, Marks, Summary};
use crate::formats::time::Timestamp;
use crate::game::{GameState, Tetromino};
use crate::timing::TimedEvent;

fn practice() -> Setup {
    Setup::new(Mode::Practice, 1)
}

fn both_games() -> [Game; 2] {
    [Game::Solo(practice()), Game::Tumble(Deal::new(1, 4))]
}

fn writer_of(game: Game) -> Writer {
    let started = Timestamp(1);
    Writer::new(&Header::new(started, game))
}

/// A data folder with one game, which `write` fills.
fn folder_with(game: Game, write: impl FnOnce(&mut Writer)) -> TempDir {
    let mut writer = writer_of(game);
    write(&mut writer);
    let folder = tempdir().unwrap();
    let games = folder.path().join("games");
    fs::create_dir(&games).unwrap();
    fs::write(games.join("long.tetroid"), writer.take()).unwrap();
    folder
}

fn unfinished(time: Millis) -> Summary {
    Summary::from_state(&GameState::new(&practice()), time, Marks::default())
}

/// Checks that the folder's one game is lost, both as it is listed and as it replays.
#[track_caller]
fn assert_is_lost(folder: &TempDir) -> Recording {
    let record = &records(folder.path())[0];
    let recording = archive(folder.path()).open(&record.path).unwrap().recording;
    assert_eq!(record.summary.status, Status::Lost);
    assert_eq!(record.summary, recording.summary());
    assert_eq!(record.figure(), None);
    recording
}

#[test]
fn a_game_goes_on_past_four_million_events() {
    let folder = tempdir().unwrap();
    let events = vec![TimedEvent::new(0, Event::Lock); 4_000_000];
    let first =
        |context: &mut Context, _: &mut Services| Play::taking_over(practice(), &events, context);
    let script = "p space x z backspace x";
    let context = script::run(storing_in(folder.path(), 1), first, script, |_, _| {});
    assert!(!context.exit_summary.unwrap().contains("limit"));
    assert!(records(folder.path())[0].can_resume());
}

#[test]
fn rewinds_end_a_game_at_its_limit_of_bytes() {
    for game in both_games() {
        let folder = folder_with(game.clone(), |writer| {
            while writer.length() < FULL_BYTES - 100 {
                writer.summary(unfinished(0));
            }
        });
        let step = match game {
            Game::Tumble(_) => "left backspace ",
            _ => "x space backspace ",
        };
        let script = format!("p {}", step.repeat(20));
        resume(folder.path(), &script)
            .last()
            .shows("limit of 16 MiB");
        assert!(assert_is_lost(&folder).length as u64 <= FULL_BYTES + 100);
    }
}

#[test]
fn a_game_ends_at_its_limit_of_time() {
    for game in both_games() {
        let folder = folder_with(game, |writer| {
            writer.summary(unfinished(MAX_GAME_TIME - 10));
        });
        resume(folder.path(), "p 50 left right")
            .last()
            .shows("limit of one year");
        assert_eq!(assert_is_lost(&folder).time, MAX_GAME_TIME);
    }
}

#[test]
fn a_file_with_more_events_than_are_now_written_opens() {
    let mut writer = writer_of(Game::Solo(practice()));
    for timed in iter::repeat_n(TimedEvent::new(0, Event::Lock), 4_000_001) {
        writer.event(Side::Home, timed);
    }
    let recording = Recording::read(&writer.take()).unwrap();
    assert_eq!(recording.events[0].len(), 4_000_001);
}

#[test]
fn the_largest_header_can_be_read() {
    let setup = Setup {
        queue: vec![Tetromino::T; Setup::MAX_QUEUE],
        board: ["GGGGGGGGG."; 40].join("/").parse().unwrap(),
        ..practice()
    };
    let opponent = "é".repeat(70_000);
    let file = writer_of(Game::Round { setup, opponent }).take();
    assert!(Recording::read(&file).is_ok());
}
