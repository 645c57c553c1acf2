//! Reads the bytes of a game's file, without waiting for ever on a pipe in its place.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::Path;
use std::sync::mpsc::channel;
use std::thread;
use std::time::Duration;

use crate::formats::blocks::{FileError, MAX_FILE_BYTES};
use crate::import::ImportError;
use crate::runtime::files;

/// How long a pipe's writer has to turn up. The shell may start it just after this program.
const WRITER_TIMEOUT: Duration = Duration::from_secs(1);
/// A link to a Jstris replay has this in it.
const JSTRIS_SITE: &str = "jstris.jezevcik.eu";

/// Fails for a pipe, a device or a folder, which must not even be opened.
pub fn require_plain_file(path: &Path) -> io::Result<()> {
    if fs::metadata(path)?.is_file() {
        return Ok(());
    }
    Err(io::Error::other("it is not a regular file"))
}

/// Opens a file that was found in the data folder.
pub fn open_plain(path: &Path) -> io::Result<File> {
    require_plain_file(path)?;
    File::open(path)
}

/// Reads a game's file that was found in the data folder.
pub fn read_plain(path: &Path) -> io::Result<Vec<u8>> {
    read_game(&open_plain(path)?)
}

/// Opens a file that the player named, which may be a pipe.
pub fn open_named(path: &Path) -> io::Result<File> {
    if let Some(text) = path
        .to_str()
        .filter(|text| is_link_or_id(text) || text.contains(JSTRIS_SITE))
        && !path.exists()
    {
        if text.contains(JSTRIS_SITE) {
            return Err(io::Error::other(ImportError::Jstris));
        }
        let advice = "it is a link or a replay ID, and tetroid doesn't fetch replays. Please download the \
             replay from TETR.IO, and use that file";
        return Err(io::Error::other(advice));
    }
    if fs::metadata(path)?.is_file() {
        return File::open(path);
    }
    // Opening a pipe blocks until it has a writer, so a thread does that.
    let (sender, opened) = channel();
    let path = path.to_owned();
    thread::Builder::new().spawn(move || sender.send(File::open(path)))?;
    match opened.recv_timeout(WRITER_TIMEOUT) {
        Ok(file) => file,
        Err(_) => Err(io::Error::other(
            "it is a pipe, and nothing is writing to it",
        )),
    }
}

/// Such as `https://tetr.io/#R:abc`, `R:abc`, or the 12 or 24 hexadecimal digits of an id.
fn is_link_or_id(text: &str) -> bool {
    let text = text.to_lowercase();
    let id = text.trim_start_matches('#');
    let is_marked_id = id
        .strip_prefix("r:")
        .is_some_and(|id| !id.contains(['/', '\\', '.']));
    let is_bare_id = id.len() >= 12 && id.bytes().all(|byte| byte.is_ascii_hexdigit());
    text.contains("://")
        || text.contains("tetr.io/#")
        || text.starts_with("ch.tetr.io/")
        || is_marked_id
        || is_bare_id
}

/// Reads an open file, in which there should be a game.
pub fn read_game(file: &File) -> io::Result<Vec<u8>> {
    let bytes = read_all(file)?;
    if bytes.is_empty() {
        return Err(io::Error::other("it is empty"));
    }
    Ok(bytes)
}

/// Reads an open file, unless it is too large to be a game's.
pub fn read_all(file: &File) -> io::Result<Vec<u8>> {
    files::read_at_most(file, MAX_FILE_BYTES)?
        .ok_or_else(|| io::Error::new(ErrorKind::FileTooLarge, FileError::TOO_MANY_BYTES))
}
