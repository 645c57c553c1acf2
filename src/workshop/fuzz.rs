//! The bodies of the `cargo fuzz` targets in .ci/fuzz, one for each reader of outside input.
//!
//! They are here because the readers are private to the crate. Each gives its bytes to a reader,
//! uses what was read as the program would, and returns whether the reader accepted them. The
//! fuzzer looks only for panics and hangs; the result lets a test check that the seeds are valid.

use std::hint::black_box;
use std::io;

use crate::app::settings::Settings;
use crate::coach::Moment;
use crate::engine::{best_placement, placements};
use crate::formats::blocks::Framer;
use crate::formats::diagrams::Diagrams;
use crate::formats::pattern::Pattern;
use crate::formats::profile::Profile;
use crate::formats::recording::{Recording, read_summary};
use crate::formats::tbp::{FromBot, Start, SuggestedMove};
use crate::formats::time::LocalDay;
use crate::formats::training::Try;
use crate::formats::{self, text};
use crate::game::{GameState, Mode, RuleSetName, Setup, Side};
use crate::import::import;
use crate::runtime::tbp_server::serve;
use crate::tumble::{self, Turn};
use crate::versus::Peer;
use crate::versus::protocol::Message;

/// Longer than any valid entry in a game file, and short enough to fit in a block.
const MAX_ENTRY_BYTES: usize = 12;
/// In a game file, this bit is set in every byte of a number but the last.
const MORE_BYTES_FOLLOW: u8 = 0x80;

/// A stored game, which is then replayed and searched at its middle piece.
pub fn game_file(bytes: &[u8]) -> bool {
    if read_summary(bytes).is_err() {
        return false;
    }
    let Ok(recording) = Recording::read(bytes) else {
        return false;
    };
    if let Some(setup) = recording.header.game.setup() {
        let history = recording.history(setup, Side::Home);
        if let Some(moment) = Moment::at(&history, history.pieces() / 2) {
            black_box(best_placement(&moment.state, 1));
        }
    }
    true
}

/// The contents of a stored game: its header, a line break, and its entries.
///
/// They are put in a file with correct checksums, which nearly all input to [`game_file`] lacks.
pub fn game_contents(bytes: &[u8]) -> bool {
    let mut parts = bytes.splitn(2, |&byte| byte == b'\n');
    let header = parts.next().unwrap_or_default();
    let entries = parts.next().unwrap_or_default();
    let mut framer = Framer::new(header);
    for entry in entries.split_inclusive(|&byte| byte & MORE_BYTES_FOLLOW == 0) {
        framer.entry(&entry[..entry.len().min(MAX_ENTRY_BYTES)]);
    }
    game_file(&framer.take())
}

/// The text of `--board`, as a position or a board of either game, and that of `--pattern`.
pub fn board_text(bytes: &[u8]) -> bool {
    let Ok(text) = text::decode(bytes) else {
        return false;
    };
    let mut is_accepted = false;
    if let Ok(board) = text.parse() {
        let setup = Setup {
            board,
            ..Setup::new(Mode::Marathon, 1)
        };
        black_box(placements(&GameState::new(&setup)));
        is_accepted = true;
    }
    if let Ok(Diagrams { pages, .. }) = text.parse() {
        black_box(pages[0].quiz());
        black_box(pages[0].board.clone().without_full_rows());
        black_box(formats::fumen::encode(pages));
        is_accepted = true;
    }
    if let Ok(pattern) = text.parse::<Pattern>() {
        black_box(pattern.orders());
        is_accepted = true;
    }
    if let Ok(board) = text.parse::<tumble::Board>() {
        black_box(board.turned(Turn::Left));
        is_accepted = true;
    }
    is_accepted
}

/// A fumen, or a link that holds one, with all of its pages.
pub fn fumen(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    let Ok(mut pages) = formats::fumen::decode(&text) else {
        return false;
    };
    pages.all(|page| page.is_ok())
}

/// A TETR.IO replay. Each game that comes in must open again.
pub fn tetrio_replay(bytes: &[u8]) -> bool {
    let Ok(games) = import(&String::from_utf8_lossy(bytes)) else {
        return false;
    };
    for file in games.iter().filter_map(|game| game.file.as_ref().ok()) {
        assert!(game_file(&file.bytes));
    }
    games.iter().all(|game| game.file.is_ok())
}

/// The profile, which is then changed by a try at an exercise.
pub fn profile(bytes: &[u8]) -> bool {
    let Ok(mut profile) = Profile::from_json(&String::from_utf8_lossy(bytes)) else {
        return false;
    };
    let day = LocalDay(25_000);
    let due: Vec<_> = profile.training.due(day, 1).cloned().collect();
    for card in due {
        profile.training.add(Try {
            card,
            day,
            is_right: true,
        });
    }
    black_box(profile.training.percent_done(day));
    Profile::from_json(&profile.to_json()).is_ok()
}

/// The settings file, which is then edited as the settings screen would.
pub fn settings(bytes: &[u8]) -> bool {
    let Ok(text) = text::decode(bytes) else {
        return false;
    };
    let Ok(read) = Settings::from_toml(&text) else {
        return false;
    };
    let changed = Settings {
        effects: false,
        ..Settings::default()
    };
    changed.edit_toml(&read, &text).is_ok()
}

/// The lines that a host sends to its guest in a network match.
pub fn peer_messages(bytes: &[u8]) -> bool {
    let mut peer = Peer::guest(1, RuleSetName::Standard);
    peer.connected();
    for line in bytes.trim_ascii_end().split(|&byte| byte == b'\n') {
        let Some(message) = Message::from_line(line) else {
            return false;
        };
        if peer.receive(message).is_err() {
            return false;
        }
    }
    true
}

/// The lines that a front end sends to `tetroid bot`.
pub fn messages_to_bot(bytes: &[u8]) -> bool {
    let mut complaints = 0;
    let result = serve(bytes, io::sink(), |_| complaints += 1);
    result.is_ok() && complaints == 0
}

/// A suggestion from an outside bot, whose moves are then played, legal or not.
pub fn messages_from_bot(bytes: &[u8]) -> bool {
    let Ok(FromBot::Suggestion { moves, .. }) = serde_json::from_slice(bytes) else {
        return false;
    };
    let mut session = Start::from_state(&GameState::new(&Setup::new(Mode::Dig, 1)))
        .to_game(RuleSetName::Standard);
    for suggested in moves.iter().filter_map(SuggestedMove::readable) {
        let _ = session.play(suggested.into());
    }
    moves.iter().all(|offer| offer.readable().is_some())
}

#[cfg(test)]
mod tests {
    //! A seed that its reader rejects would leave the fuzzer stuck at the first check.

    use std::fs;
    use std::path::Path;

    use super::*;

    fn assert_accepts_seeds(target: &str, reader: fn(&[u8]) -> bool) {
        let seeds = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fuzz/seeds");
        for seed in fs::read_dir(seeds.join(target)).unwrap() {
            let path = seed.unwrap().path();
            assert!(reader(&fs::read(&path).unwrap()), "{}", path.display());
        }
    }

    #[test]
    fn every_seed_is_accepted_by_its_reader() {
        assert_accepts_seeds("game_file", game_file);
        assert_accepts_seeds("game_contents", game_contents);
        assert_accepts_seeds("board_text", board_text);
        assert_accepts_seeds("fumen", fumen);
        assert_accepts_seeds("tetrio_replay", tetrio_replay);
        assert_accepts_seeds("profile", profile);
        assert_accepts_seeds("settings", settings);
        assert_accepts_seeds("peer_messages", peer_messages);
        assert_accepts_seeds("messages_to_bot", messages_to_bot);
        assert_accepts_seeds("messages_from_bot", messages_from_bot);
    }
}
