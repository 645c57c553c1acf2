//! Reads TETR.IO replays from the disk, and stores their games. `crate::import` does the replaying.

mod downloads;
mod storing;

use std::fs::File;
use std::io;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

pub use downloads::{find_replays, usual_folders};

use super::reading::open_named;
use super::typed::typed_paths;
use super::{Archive, Sources, Wanted};
use crate::cancel::CancelToken;
use crate::formats::text::decode;
use crate::import::{ImportError, ImportedGame, MAX_REPLAY_BYTES, import};
use crate::records::imports::{
    FileReport, ImportEvent, ImportOutcome, ImportReport, ImportRequest, SideReport,
};
use crate::runtime::files::{self, cause};
use crate::task::TaskSender;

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

/// Stores every exact game in the files, and tells `progress` how many files have been read. They
/// are stored in order, so two copies of a replay never race for one file.
pub fn import_files(
    archive: &Archive,
    sources: Sources,
    cancel: &CancelToken,
    progress: impl Fn(usize) + Sync,
) -> ImportReport {
    let done = AtomicUsize::new(0);
    let replays = sources.read(cancel, |source| {
        let games = source.read_replay();
        progress(done.fetch_add(1, Ordering::Relaxed) + 1);
        games
    });
    let mut files = Vec::new();
    for (source, games) in replays {
        let store_all = |games: Vec<_>| games.into_iter().map(|game| store(archive, game));
        files.push(FileReport {
            source: source.path.clone(),
            games: games.map(|games| store_all(games).collect()),
        });
    }
    let unread = cancel
        .is_cancelled()
        .then_some(sources.files.len() - files.len());
    for (source, cause) in sources.faults {
        files.push(FileReport {
            source,
            games: Err(cause),
        });
    }
    ImportReport {
        files,
        other_files: sources.other_files,
        unread,
    }
}

/// Carries out an import for the screen. If it is stopped, it still reports what it stored.
pub fn serve(
    archive: &Archive,
    request: ImportRequest,
    stop: &CancelToken,
    reply: TaskSender<ImportEvent>,
) {
    let paths = match request {
        ImportRequest::Files(paths) => paths,
        ImportRequest::Typed(text) => typed_paths(&text),
    };
    let sources = Sources::of(&paths, Wanted::Replays, stop);
    let total = sources.files.len();
    let show = |done| reply.send(ImportEvent::Progress { done, total });
    show(0);
    reply.send(ImportEvent::Finished(import_files(
        archive, sources, stop, show,
    )));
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
