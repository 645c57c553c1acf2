//! Games' files: whole, cut short by a crash, altered, and not ours.

use proptest::prelude::*;

use crate::formats::blocks::{FileError, MAX_FILE_BYTES};
use crate::formats::header::{
    Account, Game, Header, Imported, MatchId, MatchInfo, MatchKind, MatchScore,
};
use crate::formats::recording::{Recording, Writer, read_summary};
use crate::formats::summary::{Marks, Summary};
use crate::formats::time::Timestamp;
use crate::game::tests::{any_event, any_mode, seeded, setup};
use crate::game::{
    Custom, Event, GameState, Kicks, LockResets, Mode, Randomizer, Setup, Side, Speed,
    TetrioLevels, Tetromino,
};
use crate::timing::History;
use crate::timing::tests::timeline;

/// The offset of a file's version byte, which follows its magic bytes.
const VERSION_OFFSET: usize = 8;

/// A game and its file, written as in play: a piece at a time, and then a summary.
#[derive(Debug)]
struct StoredGame {
    history: History,
    file: Vec<u8>,
    /// The length of the file after each piece.
    lengths: Vec<usize>,
}

impl StoredGame {
    fn new(setup: Setup, history: History) -> Self {
        let mut writer = Writer::new(&Header::new(Timestamp(5), Game::Solo(setup)));
        let mut file = Vec::new();
        let mut lengths = Vec::new();
        for piece in 0..=history.pieces() {
            for &event in history.events_of(piece) {
                writer.event(Side::Home, event);
            }
            file.extend(writer.take());
            lengths.push(file.len());
        }
        let time = history.latest().time;
        writer.summary(Summary::from_state(history.state(), time, Marks::default()));
        file.extend(writer.take());
        Self {
            history,
            file,
            lengths,
        }
    }
}

/// A game of 14 seconds in any mode, with a random event every 70 ms for some of that time.
fn any_game() -> impl Strategy<Value = StoredGame> {
    let events = prop::collection::vec(any_event(), 1..200);
    (any_mode(), any::<u64>(), events).prop_map(|(mode, seed, events)| {
        let setup = Setup::new(mode, seed);
        let keys: Vec<_> = (0..).step_by(70).zip(events).collect();
        let history = timeline(&setup, &keys, 14_000);
        StoredGame::new(setup, history)
    })
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_cut_file_keeps_every_whole_piece(game in any_game(), cut: usize, padding in 0..3_usize) {
        let cut = cut % (game.file.len() + 1);
        let whole_pieces = game.lengths.iter().filter(|&&length| length <= cut).count();
        let mut file = game.file[..cut].to_vec();
        file.resize(cut + 2_000 * padding, 0);
        match Recording::read(&file) {
            Ok(recording) => {
                let events = &recording.events[Side::Home as usize];
                prop_assert!(game.history.events().starts_with(events));
                prop_assert!(events.len() >= game.history.start_of(whole_pieces));
            }
            Err(_) => prop_assert_eq!(whole_pieces, 0),
        }
    }

    #[test]
    fn an_altered_file_is_refused_or_reads_the_same(
        game in any_game(),
        at: usize,
        flipped_bits in 1..=255_u8,
    ) {
        let mut file = game.file.clone();
        file[at % game.file.len()] ^= flipped_bits;
        if let Ok(recording) = Recording::read(&file) {
            prop_assert_eq!(&recording.events[Side::Home as usize][..], game.history.events());
            prop_assert_eq!(read_summary(&file).unwrap(), read_summary(&game.file).unwrap());
        } else {
            prop_assert!(read_summary(&game.file).is_ok());
            prop_assert!(read_summary(&file).is_err());
        }
    }
}

#[test]
fn a_header_keeps_every_custom_rule() {
    let custom = Custom {
        lines: Some(7),
        seconds: Some(9),
        previews: Some(2),
        no_hold: true,
        no_ghost: true,
        randomizer: Some(Randomizer::Uniform),
        kicks: Some(Kicks::Sideways),
        lock_resets: Some(LockResets::Unlimited),
        garbage: Some(33),
        speed: Speed::new(9),
        rule_set: None,
        levels: Some(TetrioLevels::BLITZ),
        invisible: true,
    };
    let setup = Setup {
        level: 9,
        seed: u64::MAX,
        custom,
        ..setup(Mode::Ultra, "T........./........../GGZ.......", "TIO")
    };
    let header = Header {
        imported: Some(Imported {
            player: "ada".into(),
            account: Some("5e32".into()),
            round: 2,
            replay_length: Some(90_000),
        }),
        in_match: Some(MatchInfo {
            score: Some(MatchScore { won: 3, lost: 1 }),
            opponent: Some(Account {
                name: "Zoë".into(),
                id: Some("61ab".into()),
            }),
            ..MatchInfo::new(MatchId(u64::MAX), MatchKind::League)
        }),
        started: Timestamp(1),
        game: Game::Round {
            setup,
            opponent: "Zoë".into(),
        },
    };
    assert_eq!(Header::from_json(&header.to_json()), Ok(header));
}

#[test]
fn foreign_newer_and_oversized_files_say_so() {
    assert_eq!(Recording::read(b"GGG...GGGG"), Err(FileError::Foreign));

    let setup = Setup::new(Mode::Marathon, 1);
    let history = timeline(&setup, &[(0, Event::Drop)], 0);
    let file = StoredGame::new(setup, history).file;

    let mut oversized = file.clone();
    oversized.resize(file.len() + MAX_FILE_BYTES as usize, 0);
    assert_eq!(Recording::read(&oversized), Err(FileError::TOO_MANY_BYTES));

    let mut newer = file;
    newer[VERSION_OFFSET] = 6;
    assert_eq!(Recording::read(&newer), Err(FileError::Newer(6)));
}

#[test]
fn a_start_in_mid_game_is_stored_and_its_combo_is_bounded() {
    let json = |combo: u32| {
        format!(
            r#"{{"mode":"marathon","hold":"T","clears_in_a_row":{combo},
                "back_to_back":true,"waiting_garbage":4}}"#
        )
    };
    let header = Header::from_json(json(3).as_bytes()).unwrap();
    let state = GameState::new(header.game.setup().unwrap());
    assert_eq!(state.held(), Some(Tetromino::T));
    assert_eq!(state.streak().clears_in_a_row, 3);
    assert!(state.streak().last_was_difficult());
    assert_eq!(state.waiting_garbage(), 4);
    assert_eq!(Header::from_json(&header.to_json()), Ok(header));
    assert!(Header::from_json(json(u32::MAX).as_bytes()).is_err());
}
