//! Reads TETR.IO replays from the disk, and stores their games. `crate::import` does the replaying.

mod downloads;
mod storing;

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};

pub use downloads::{find_replays, usual_folders};

use super::typed::typed_paths;
use super::{Archive, FileTypes, Sources};
use crate::cancel::CancelToken;
use crate::import::ImportedGame;
use crate::records::Record;
use crate::records::imports::{
    FileReport, ImportEvent, ImportOutcome, ImportReport, ImportRequest, SideReport,
};
use crate::task::TaskSender;
use storing::ImportedFiles;

/// One game for each name and account in an import, which is enough to tell who the user is.
#[derive(Default)]
struct ImportedPlayers {
    seen: HashSet<(String, Option<String>)>,
    records: Vec<Record>,
}

impl ImportedPlayers {
    fn add(&mut self, game: &ImportedGame) {
        if let Ok(file) = &game.file
            && let Some(imported) = &file.header.imported
            && (self.seen).insert((imported.player.clone(), imported.account.clone()))
        {
            (self.records).extend(Record::read(PathBuf::new(), &file.bytes));
        }
    }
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
    let mut stored = ImportedFiles::list(archive);
    let mut players = ImportedPlayers::default();
    let mut files = Vec::new();
    for (source, games) in replays {
        let store_all = |games: Vec<ImportedGame>| {
            games.iter().for_each(|game| players.add(game));
            if let Ok(stored) = &mut stored {
                stored.start_replay();
            }
            games
                .into_iter()
                .map(|game| store(&mut stored, game))
                .collect()
        };
        files.push(FileReport {
            source: source.path.clone(),
            games: games.map(store_all),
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
        user: archive.user_among(&players.records).unwrap_or_default(),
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
    let sources = Sources::find(&paths, FileTypes::Replays, stop);
    let total = sources.files.len();
    let show = |done| reply.send(ImportEvent::Progress { done, total });
    show(0);
    reply.send(ImportEvent::Finished(import_files(
        archive, sources, stop, show,
    )));
}

fn store(stored: &mut Result<ImportedFiles, String>, game: ImportedGame) -> SideReport {
    let outcome = match (&game.file, stored) {
        (Ok(file), Ok(stored)) => stored
            .store_once(file)
            .unwrap_or_else(ImportOutcome::Unsaved),
        (Ok(_), Err(cause)) => ImportOutcome::Unsaved(cause.clone()),
        (Err(inexact), _) => ImportOutcome::Inexact(inexact.to_string()),
    };
    SideReport {
        round: game.round,
        player: game.player,
        totals: game.totals,
        handling: game
            .file
            .ok()
            .map(|file| file.header.started)
            .zip(game.handling),
        outcome,
    }
}
