//! Replays in the states in which players really have them, and a data folder to import them into.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::cancel::CancelToken;
use crate::formats::header::Header;
use crate::formats::profile::ProfileChange;
use crate::formats::recording::{Recording, Writer};
use crate::game::Side;
use crate::import::sample;
use crate::records::imports::ImportReport;
use crate::records::{Record, RecordRow};
use crate::runtime::store::import::import_files;
use crate::runtime::store::{Archive, FileTypes, Sources};

/// A match of two rounds between ada and bo, who win one each. It ended at the time `ended`.
///
/// Each `number` gives a different match with the same seeds, as in a room whose seed is fixed.
pub fn league_match(number: u64, ended: &str) -> Value {
    let mut replay: Value = serde_json::from_str(&sample::league()).unwrap();
    let delay = |frame: &mut Value, by: u64| *frame = (frame.as_u64().unwrap() + by).into();
    for seat in seats(&mut replay) {
        // A long delay would let gravity change the game, so each player gets a short one.
        let by = if seat["username"] == "ada" {
            number % 20
        } else {
            number / 20
        };
        seat["id"] = format!("account of {}", seat["username"].as_str().unwrap()).into();
        delay(&mut seat["replay"]["frames"], by);
        for event in seat["replay"]["events"].as_array_mut().unwrap() {
            delay(&mut event["frame"], by);
        }
    }
    replay["ts"] = ended.into();
    replay["gamemode"] = "league".into();
    replay
}

pub fn room_match(number: u64, ended: &str) -> Value {
    let mut replay = league_match(number, ended);
    replay["gamemode"] = Value::Null;
    replay
}

pub fn seats(replay: &mut Value) -> impl Iterator<Item = &mut Value> {
    let rounds = replay["replay"]["rounds"].as_array_mut().unwrap();
    rounds
        .iter_mut()
        .flat_map(|round| round.as_array_mut().unwrap())
}

pub fn renamed(mut replay: Value, old: &str, new: &str) -> Value {
    for seat in seats(&mut replay).filter(|seat| seat["username"] == old) {
        seat["username"] = new.into();
    }
    replay
}

/// Adds a third round, which bo left before anybody placed a piece.
pub fn with_abandoned_round(mut replay: Value) -> Value {
    let seat =
        |name, active| json!({ "username": name, "active": active, "replay": { "events": [] } });
    let rounds = replay["replay"]["rounds"].as_array_mut().unwrap();
    rounds.push(json!([seat("ada", true), seat("bo", false)]));
    replay["replay"]["leaderboard"] =
        json!([{ "username": "bo", "wins": 1 }, { "username": "ada", "wins": 2 }]);
    replay
}

/// A data folder, with a folder of downloads inside it.
pub struct Home {
    pub folder: TempDir,
    pub archive: Archive,
}

impl Home {
    pub fn with_name(name: &str) -> Self {
        let folder = TempDir::new().unwrap();
        let archive = Archive::new(Some(folder.path().into()));
        archive
            .save_profile(ProfileChange::Player(name.into()))
            .unwrap();
        Self { folder, archive }
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// Saves the replays in a new folder, and returns that.
    pub fn download(&self, replays: &[Value]) -> PathBuf {
        let folder = tempfile::tempdir_in(self.path()).unwrap().keep();
        for (number, replay) in replays.iter().enumerate() {
            fs::write(folder.join(format!("{number}.ttrm")), replay.to_string()).unwrap();
        }
        folder
    }

    pub fn import(&self, replays: &[Value]) -> ImportReport {
        self.import_path(self.download(replays))
    }

    pub fn import_path(&self, path: PathBuf) -> ImportReport {
        let cancel = CancelToken::new();
        let sources = Sources::find(&[path], FileTypes::Replays, &cancel);
        import_files(&self.archive, sources, &cancel, |_| {})
    }

    /// Stores a replay's games as release 1.2.0 did, even if it has stored them before.
    pub fn import_as_older_release(&self, replay: &Value) {
        fs::create_dir_all(self.path().join("games")).unwrap();
        for game in crate::import::import(&replay.to_string()).unwrap() {
            let Ok(file) = game.file else { continue };
            let record = Record::read(PathBuf::new(), &file.bytes).unwrap();
            let mut header = Header {
                started: record.start_in_older_releases(),
                in_match: None,
                ..file.header
            };
            let imported = header.imported.as_mut().unwrap();
            (imported.account, imported.replay_length) = (None, None);

            let mut writer = Writer::new(&header);
            let recording = Recording::read(&file.bytes).unwrap();
            writer.marks(recording.marks);
            for side in Side::BOTH {
                recording.events[side as usize]
                    .iter()
                    .for_each(|&event| writer.event(side, event));
            }
            writer.summary(record.summary);
            let path = self
                .path()
                .join("games")
                .join(header.imported_file().unwrap());
            fs::write(path, writer.take()).unwrap();
        }
    }

    /// What the records say of each match, newest first.
    pub fn matches(&self) -> Vec<String> {
        let listing = self.archive.list();
        let rows = listing
            .rows()
            .into_iter()
            .filter(|row| matches!(row, RecordRow::Match(_)));
        rows.map(|row| row.describe(&listing).0).collect()
    }

    pub fn file_names(&self) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.path().join("games")).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
        names.sort();
        names
    }
}
