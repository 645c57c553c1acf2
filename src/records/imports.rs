//! An import of replays: what is asked for, and what came of it.

use std::path::{Path, PathBuf};

use super::{Player, by_games_played, is_same_name};
use crate::formats::text::counted;
use crate::formats::time::Timestamp;
use crate::import::{ReplayHandling, ReplayedTotals};
use crate::timing::Handling;

/// A replay's file that lies where the player is likely to have saved it.
#[derive(Clone, Debug)]
pub struct FoundReplay {
    pub path: PathBuf,
    /// The name of its folder and the file's date, as the import screen shows them.
    pub place: String,
}

/// What the import screen asks to have imported.
pub enum ImportRequest {
    Files(Vec<PathBuf>),
    /// Paths as they were typed, pasted or dragged in.
    Typed(String),
}

/// How an import is getting on.
pub enum ImportEvent {
    Progress { done: usize, total: usize },
    Finished(ImportReport),
}

/// What came of an import.
#[derive(Debug, Default)]
pub struct ImportReport {
    pub files: Vec<FileReport>,
    /// How many files in the folders were skipped, because they don't have a replay's extension.
    pub other_files: usize,
    /// How many files were not read, if the player stopped it.
    pub unread: Option<usize>,
    /// The user, with any new name that their account has in these games.
    pub user: Player,
}

/// What came of one file.
#[derive(Debug)]
pub struct FileReport {
    pub source: PathBuf,
    /// A report on each game in the file, or why the file can't be used at all.
    pub games: Result<Vec<SideReport>, String>,
}

/// What came of one player's side of one round.
#[derive(Debug)]
pub struct SideReport {
    pub round: u32,
    pub player: String,
    pub totals: ReplayedTotals,
    /// When it was played, and with which handling.
    pub handling: Option<(Timestamp, ReplayHandling)>,
    pub outcome: ImportOutcome,
}

/// Where a game is stored, or why it is not.
#[derive(Debug)]
pub enum ImportOutcome {
    Stored(PathBuf),
    AlreadyStored(PathBuf),
    /// An older release had stored it, and its file has been rewritten with the details that it
    /// lacked.
    Updated(PathBuf),
    /// It does not replay as it was played.
    Inexact(String),
    /// It is exact, but could not be written.
    Unsaved(String),
}

impl ImportReport {
    pub fn games(&self) -> impl Iterator<Item = &SideReport> {
        self.files.iter().flat_map(FileReport::sides)
    }

    /// The names of the players who had a game stored, starting with the one who had the most.
    pub fn names(&self) -> Vec<String> {
        let stored = self.games().filter(|game| game.file().is_some());
        by_games_played(stored.map(|game| game.player.as_str()))
    }

    /// The stored game to look at first: one of the player's own, if there is one.
    pub fn first_stored(&self, own_name: Option<&str>) -> Option<&Path> {
        let is_own = |game: &&SideReport| self.is_user(own_name, &game.player);
        let own = self.games().filter(is_own);
        own.chain(self.games()).find_map(SideReport::file)
    }

    /// Whether the player called `name` is the user, who may have only just picked `own_name`.
    pub fn is_user(&self, own_name: Option<&str>, name: &str) -> bool {
        own_name.is_some_and(|own| {
            is_same_name(own, name) || (self.user.is_called(own) && self.user.is_called(name))
        })
    }

    /// The handling in the latest of the user's own games.
    pub fn own_handling(&self, own_name: Option<&str>) -> Option<ReplayHandling> {
        let own = (self.games()).filter(|game| self.is_user(own_name, &game.player));
        let latest = own
            .filter_map(|game| game.handling)
            .max_by_key(|&(started, _)| started);
        latest.map(|(_, handling)| handling)
    }

    /// Like [`Self::own_handling`], but `None` if it equals the handling that is `in_use`.
    pub fn handling_to_offer(
        &self,
        own_name: Option<&str>,
        in_use: Handling,
    ) -> Option<ReplayHandling> {
        self.own_handling(own_name)
            .filter(|&own| own != in_use.into())
    }

    /// The sum over all files, such as "12 games imported, 2 could not be replayed".
    pub fn summary(&self) -> String {
        tally(self.games())
    }

    /// Says how far the import got, if the player stopped it.
    pub fn stop_note(&self) -> Option<String> {
        let unread = counted(self.unread? as u64, "file");
        let kept = counted(
            self.games().filter_map(SideReport::file).count() as u64,
            "game",
        );
        Some(format!(
            "Import stopped, with {kept} kept and {unread} not read"
        ))
    }

    /// Says how many files in the folders were skipped, if any were.
    pub fn other_files_note(&self) -> Option<String> {
        let files = counted(self.other_files as u64, "other file");
        (self.other_files > 0)
            .then(|| format!("Skipped {files}, since only .ttr and .ttrm files are replays."))
    }
}

impl FileReport {
    pub fn sides(&self) -> &[SideReport] {
        self.games.as_deref().unwrap_or_default()
    }

    /// What became of its games, or why it has none.
    pub fn summary(&self) -> String {
        match &self.games {
            Ok(games) => tally(games.iter()),
            Err(cause) => cause.clone(),
        }
    }

    /// A line for each game that is not stored, or one for all if they have the same cause.
    pub fn problems(&self) -> Vec<String> {
        let sides = self.sides();
        if let [first, _, ..] = sides
            && let Some(cause) = first.cause()
            && sides.iter().all(|game| game.cause() == Some(cause))
        {
            return vec![format!("every game: {cause}")];
        }
        let problem = |game: &SideReport| {
            let cause = game.cause()?;
            Some(format!("round {}, {}: {cause}", game.round, game.player))
        };
        sides.iter().filter_map(problem).collect()
    }

    /// Whether it gave no game at all, or one of its games could not be written. An inexact game
    /// among exact ones is not a failure, since trying again cannot help.
    pub fn has_failed(&self) -> bool {
        let is_unsaved = |game: &SideReport| matches!(game.outcome, ImportOutcome::Unsaved(_));
        self.sides().iter().all(|game| game.file().is_none()) || self.sides().iter().any(is_unsaved)
    }
}

impl SideReport {
    pub fn file(&self) -> Option<&Path> {
        match &self.outcome {
            ImportOutcome::Stored(path)
            | ImportOutcome::AlreadyStored(path)
            | ImportOutcome::Updated(path) => Some(path),
            ImportOutcome::Inexact(_) | ImportOutcome::Unsaved(_) => None,
        }
    }

    /// Why it is not stored, if it is not.
    pub fn cause(&self) -> Option<&str> {
        match &self.outcome {
            ImportOutcome::Stored(_)
            | ImportOutcome::AlreadyStored(_)
            | ImportOutcome::Updated(_) => None,
            ImportOutcome::Inexact(cause) | ImportOutcome::Unsaved(cause) => Some(cause),
        }
    }
}

/// How many games had each outcome.
fn tally<'a>(games: impl Iterator<Item = &'a SideReport>) -> String {
    let mut counts = [0_u64; 5];
    for game in games {
        let index = match game.outcome {
            ImportOutcome::Stored(_) => 0,
            ImportOutcome::AlreadyStored(_) => 1,
            ImportOutcome::Updated(_) => 2,
            ImportOutcome::Inexact(_) => 3,
            ImportOutcome::Unsaved(_) => 4,
        };
        counts[index] += 1;
    }
    let labels = [
        "imported",
        "already stored",
        "updated",
        "could not be replayed",
        "could not be saved",
    ];
    let mut parts = Vec::new();
    for (count, label) in counts.into_iter().zip(labels) {
        match count {
            0 => {}
            _ if parts.is_empty() => parts.push(format!("{} {label}", counted(count, "game"))),
            _ => parts.push(format!("{count} {label}")),
        }
    }
    if parts.is_empty() {
        return "no games".into();
    }
    parts.join(", ")
}
