//! Reads TETR.IO replays from the disk, and stores their games. `crate::import` does the replaying.

mod sources;
mod storing;

use std::fs::File;
use std::io;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

pub use sources::{ReplayFiles, find_replays, has_replay_extension, usual_folders};

use super::Archive;
use super::reading::open_named;
use crate::cancel::CancelToken;
use crate::formats::text::decode;
use crate::import::{ImportError, ImportedGame, MAX_REPLAY_BYTES, import};
use crate::records::imports::{
    FileReport, ImportEvent, ImportOutcome, ImportReport, ImportRequest, SideReport,
};
use crate::runtime::files::{self, cause};
use crate::runtime::pool;
use crate::task::TaskSender;

/// So many files are read in parallel, and then stored in order. Two copies of a replay then never
/// race for one file, and an import that is stopped keeps nearly all of its work.
const BATCH: usize = 32;

/// The games in a replay's file, which may be a pipe. The error does not have the path.
pub fn read_replay(path: &Path) -> Result<Vec<ImportedGame>, String> {
    let read = |file: File| files::read_at_most(&file, MAX_REPLAY_BYTES);
    let bytes: io::Result<_> = open_named(path).and_then(read);
    match bytes.map_err(|error| cause(&error))? {
        Some(bytes) => games_in(&bytes),
        None => Err(ImportError::TOO_MANY_BYTES.to_string()),
    }
}

/// The games in the bytes of a replay's file.
pub fn games_in(bytes: &[u8]) -> Result<Vec<ImportedGame>, String> {
    let text = decode(bytes).map_err(|_| "it is not a TETR.IO replay, which is text")?;
    import(&text).map_err(|error| error.to_string())
}

/// Stores every exact game in the files, and tells `progress` how many files have been read.
pub fn import_files(
    archive: &Archive,
    files: ReplayFiles,
    cancel: &CancelToken,
    progress: impl Fn(usize) + Sync,
) -> ImportReport {
    let done = AtomicUsize::new(0);
    let mut reports = Vec::new();
    for batch in files.paths.chunks(BATCH) {
        let replays = pool::filter_map(batch.len(), |index| {
            let path = &batch[index];
            let games = (!cancel.is_cancelled()).then(|| read_replay(path))?;
            progress(done.fetch_add(1, Ordering::Relaxed) + 1);
            Some((path, games))
        });
        for (path, games) in replays {
            let store_all = |games: Vec<_>| games.into_iter().map(|game| store(archive, game));
            reports.push(FileReport {
                source: path.clone(),
                games: games.map(|games| store_all(games).collect()),
            });
        }
    }
    reports.extend(files.faults);
    ImportReport {
        files: reports,
        other_files: files.other_files,
    }
}

/// Carries out an import for the screen.
pub fn serve(archive: &Archive, request: ImportRequest, reply: TaskSender<ImportEvent>) {
    let progress = reply.clone();
    reply.answer_with(|cancel| {
        let paths = match request {
            ImportRequest::Files(paths) => paths,
            ImportRequest::Typed(line) => sources::typed_paths(&line),
        };
        let files = ReplayFiles::of(&paths, cancel);
        let total = files.paths.len();
        let show = |done| progress.send(ImportEvent::Progress { done, total });
        show(0);
        ImportEvent::Finished(import_files(archive, files, cancel, show))
    });
}

fn store(archive: &Archive, game: ImportedGame) -> SideReport {
    let outcome = match &game.file {
        Ok(file) => storing::store_once(archive, file).unwrap_or_else(ImportOutcome::Unsaved),
        Err(inexact) => ImportOutcome::Inexact(inexact.to_string()),
    };
    SideReport {
        round: game.round,
        player: game.player,
        totals: game.totals,
        outcome,
    }
}
