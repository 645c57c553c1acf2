//! Keeps one file for a round that a guest left and joined again.

use std::fs;
use std::path::Path;

use super::Archive;

/// Deletes what earlier runs of the program stored of the round in `file`.
///
/// The host has told the guest every move again, so the new file has all that counts. Nothing is
/// deleted unless it can be read.
pub fn remove_earlier_copies(archive: &Archive, file: &str, tag: &str) {
    let Some(folder) = archive.games_folder() else {
        return;
    };
    let game_in = |path: &Path| Some(archive.open(path).ok()?.recording.header.game);
    let Some(round) = game_in(&folder.join(file)) else {
        return;
    };
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        if name != file && name.contains(tag) && game_in(&entry.path()).as_ref() == Some(&round) {
            // A copy that cannot be deleted is only listed twice.
            let _ = fs::remove_file(entry.path());
        }
    }
}
